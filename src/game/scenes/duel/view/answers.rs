//! The marks from which a person learns to answer a ship: where to meet it, its shield, and what a purge would take.

use bevy_egui::egui::{Align2, Shape, vec2};

use super::pen::Pen;
use crate::{
    duel::{Card, Feat, Flight, Side, may_play},
    game::{
        scenes::duel::{commentary::praise, words::Words},
        shell::ui::painting::write,
    },
    life::{Area, Cell},
    text::{capitalised, counted},
};

/// A person is warned of unsettled cells this near to a core, which leaves a couple of seconds to pick up a purge.
const WARNING_REACH: i64 = 16;
/// The generations for which a feat's words stay on the board.
const PRAISE_TIME: u32 = 45;

impl Pen<'_> {
    /// Marks each ship that the reflex will not stop. With the card for it in hand, any ship has its marks, in words.
    pub fn answers(&self, side: Side, in_hand: Option<Card>, words: &Words) {
        let position = self.position;
        let interceptor = position.ships(side).next();
        for flight in position.incoming(side) {
            let is_open = !flight.is_being_met(position) && !flight.is_shielded(position);
            let is_threat = is_open && flight.needs_answer(position);
            let is_meeting = in_hand.is_some() && in_hand == interceptor.map(Card::Ship);
            if is_threat || is_open && is_meeting {
                self.meeting_rows(&flight, is_meeting, words);
            }
            if is_threat || in_hand == Some(Card::Block) {
                self.shield(&flight, in_hand == Some(Card::Block), words);
            }
        }
        let danger = position.danger_to_cores(side, WARNING_REACH).filter(|_| in_hand != Some(Card::Purge));
        if let Some(cell) = danger.filter(|_| may_play(position, side, Card::Purge).is_ok()) {
            self.tag_below(Area::around(cell, 6), &words.addressed("Near a core: purge?"), self.palette.warning);
        }
    }

    /// Names each ship that is more than a light one, with its price.
    pub fn ship_names(&self) {
        for flight in self.position.flights().filter(|flight| flight.ship().is_dangerous()) {
            let (side, ship) = (flight.launch.side, flight.ship());
            let text = format!("{} ({})", capitalised(ship.name()), self.position.price(side, ship));
            // The launch's box is used, so that the name does not bob as the ship changes shape.
            let place = self.view.screen_rect(Area { y: flight.launch.bounds.y - 2, ..flight.body });
            write(
                self.ui.painter(),
                place.center_top() - vec2(0.0, 1.0),
                Align2::CENTER_BOTTOM,
                &text,
                self.palette.teams[side],
            );
        }
    }

    /// Shades the rows on which the defender's first ship would meet an incoming one.
    fn meeting_rows(&self, flight: &Flight, has_card: bool, words: &Words) {
        let (position, base) = (self.position, self.position.base(flight.defender()));
        let Some(ship) = position.ships(flight.defender()).next() else { return };
        let Some(rows) = flight.meeting_rows(position, ship) else { return };
        let band = base.area(base.spec.launch_depth..=flight.distance(position) - 2, rows);
        let (rect, accent) = (self.view.screen_rect(band), self.palette.accent);
        self.ui.painter().rect_filled(rect, 2, self.palette.faded(accent, if has_card { 0.14 } else { 0.06 }));
        for y in [rect.top(), rect.bottom()] {
            self.ui.painter().hline(
                rect.x_range(),
                y,
                (1.0, self.palette.faded(accent, if has_card { 0.7 } else { 0.3 })),
            );
        }
        self.describe(
            rect,
            &words.addressed(&format!("A {} ship here meets the {} ship", ship.name(), flight.ship().name())),
        );
        if has_card {
            write(self.ui.painter(), rect.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, "MEET IT HERE", accent);
        }
    }

    /// Marks where a block would stop a ship, with a dashed line to that ship.
    pub fn shield(&self, flight: &Flight, has_card: bool, words: &Words) {
        let (position, name) = (self.position, flight.ship().name());
        let Some(shield) = flight.open_shield(position) else {
            let is_coming = flight.distance(position) > position.base(flight.defender()).spec.launch_depth;
            match flight.shield(position) {
                _ if !has_card || !is_coming => {}
                None => self.tag_below(flight.body.grown(1), "No shield stops this one", self.palette.faint),
                Some(_) if flight.arrives_after_tide(position) => {
                    self.tag_below(flight.body.grown(1), "Shield it after the tide", self.palette.faint);
                }
                Some(_) => {}
            }
            return;
        };
        let block = position.bounds(flight.defender(), shield);
        let ends = [block, flight.body].map(|area| self.view.screen_rect(area).center());
        let stroke = (1.0, self.palette.faded(self.palette.accent, 0.3));
        self.ui.painter().extend(Shape::dashed_line(&ends, stroke, 4.0, 5.0));
        self.outline(block, self.palette.accent);
        self.describe(self.view.screen_rect(block), &words.addressed(&format!("A block here stops the {name} ship")));
        if has_card {
            let at = self.view.screen_rect(block.grown(1)).center_bottom();
            write(self.ui.painter(), at, Align2::CENTER_TOP, "SHIELD", self.palette.accent);
        }
    }

    pub fn purge(&self, side: Side, centre: Cell) {
        let (area, colour) = (self.position.base(side).purge_area(centre), self.palette.warning);
        let taken: Vec<_> = self.position.purged_cells(side, centre).collect();
        self.ui.painter().rect_filled(self.view.screen_rect(area), 2, self.palette.faded(colour, 0.08));
        self.outline(area, colour);
        self.describe(self.view.screen_rect(Area::around(centre, 0)), "The purge's square");
        self.tag_below(area, &format!("Takes {}", counted(taken.len() as u64, "cell")), colour);
        self.fill(taken, colour);
    }

    /// Writes each fresh feat where it was done. `feats` end with the latest that is known.
    pub fn feats(&self, feats: &[Feat], is_opponent: impl Fn(Side) -> bool) {
        let now = self.position.generation();
        for feat in feats.iter().rev().take_while(|feat| now - feat.generation < PRAISE_TIME) {
            let is_praised = feat.deed.is_good() && !is_opponent(feat.side);
            let colour = if is_praised { self.palette.accent } else { self.palette.teams[feat.side] };
            self.tag_above(feat.at.grown(1), &praise(feat.deed), colour);
        }
    }
}
