//! The marks from which a person learns to answer a ship: where to meet it, its shield, and what a purge would take.

use bevy_egui::egui::{Align, Shape};

use super::pen::Pen;
use crate::{
    duel::{Card, Flight, Shot, Side, may_play, pad_is_clear},
    game::{
        scenes::duel::words::Words,
        shell::ui::{painting::write, screen_size::OnScreen},
    },
    life::{Area, Cell},
    text::counted,
};

/// A person is warned of unsettled cells this near to a core, which leaves a couple of seconds to pick up a purge.
const WARNING_REACH: i64 = 16;

impl Pen<'_> {
    /// Marks each ship that the reflex will not stop. With the card for it in hand, any ship has its marks, in words.
    pub fn answers(&self, side: Side, in_hand: Option<Card>, words: &Words) {
        let position = self.position;
        let interceptor = position.ships(side).next();
        let mut is_named = false;
        for flight in position.incoming(side) {
            let is_open = !flight.is_being_met(position) && !flight.is_shielded(position);
            let is_threat = is_open && flight.needs_answer(position);
            let is_meeting = in_hand.is_some() && in_hand == interceptor.map(Card::Ship);
            if is_threat || is_open && is_meeting {
                // A small board has room for the words only once.
                let band = self.meeting_rows(&flight, is_meeting, words).filter(|_| is_meeting && !is_named);
                if let Some(band) = band {
                    write(
                        self.ui.painter(),
                        self.beside(band, self.inwards(band), 2.0),
                        "MEET IT HERE",
                        self.palette.accent,
                    );
                    is_named = self.ui.is_small();
                }
            }
            if is_threat || in_hand == Some(Card::Block) {
                self.shield(&flight, in_hand == Some(Card::Block), words);
            }
        }
        self.jam(side, words);
        let can_purge = may_play(position, side, Card::Purge).is_ok();
        if let Some(nearest) = can_purge.then(|| position.nearest_danger(side, WARNING_REACH)).flatten() {
            self.describe(self.view.screen_rect(Area::around(nearest, 0)), "The nearest danger");
            self.ring(Area::around(nearest, 4), self.palette.faded(self.palette.warning, 0.7));
            if in_hand != Some(Card::Purge) {
                // The words go behind the cores, where they cover nothing that moves.
                let behind =
                    position.base(side).area(0..=position.base(side).spec.core_depth - 4, nearest.y..=nearest.y);
                self.tag_above(behind, &words.addressed("Near a core:\npurge?"), self.palette.warning);
            }
        }
    }

    /// Marks the cells that keep a side from firing.
    fn jam(&self, side: Side, words: &Words) {
        let base = self.position.base(side);
        if self.position.is_jammed(side) {
            let touching = base.danger_lines.iter().flat_map(|&line| self.position.board().cells_in(line));
            touching.for_each(|cell| self.outline(Area::around(cell, 0), self.palette.warning));
            let text = words.addressed("LINE TOUCHED:\nNO FIRING");
            write(self.ui.painter(), self.behind_line(side, Align::Max), &text, self.palette.warning);
            self.describe(self.view.screen_rect(base.danger_lines[0]), &text);
        }
    }

    /// Shades the rows on which the defender's first ship would meet an incoming one, and returns them.
    fn meeting_rows(&self, flight: &Flight, has_card: bool, words: &Words) -> Option<Area> {
        let (position, base) = (self.position, self.position.base(flight.defender()));
        let ship = position.ships(flight.defender()).next()?;
        let rows = flight.meeting_rows(position, ship)?;
        let is_clear = |&row: &i64| pad_is_clear(position, flight.defender(), Shot { ship, row, flipped: false });
        let clear_rows: Vec<_> = rows.filter(is_clear).collect();
        // Debris on the pad can split the rows. The widest stretch is the easiest to hit.
        let Some(&[first, .., last] | &[first @ last]) =
            clear_rows.chunk_by(|a, b| a + 1 == *b).max_by_key(|rows| rows.len())
        else {
            return None;
        };
        let rows = first..=last;
        let band = base.area(base.spec.launch_depth..=flight.distance(position) - 2, rows);
        let (rect, accent) = (self.view.screen_rect(band), self.palette.accent);
        self.ui.painter().rect_filled(rect, 2, self.palette.faded(accent, if has_card { 0.14 } else { 0.06 }));
        for edge in [Align::Min, Align::Max] {
            self.line_along(band, edge, self.palette.faded(accent, if has_card { 0.7 } else { 0.3 }));
        }
        self.describe(
            rect,
            &words.addressed(&format!("A {} ship here meets the {} ship", ship.name(), flight.ship().name())),
        );
        Some(band)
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
            write(
                self.ui.painter(),
                self.beside(block.grown(1), self.inwards(block), 0.0),
                "SHIELD",
                self.palette.accent,
            );
        }
    }

    pub fn purge(&self, side: Side, centre: Cell) {
        let (area, colour) = (self.position.base(side).purge_area(centre), self.palette.warning);
        let taken: Vec<_> = self.position.purged_cells(side, centre).collect();
        self.ui.painter().rect_filled(self.view.screen_rect(area), 2, self.palette.faded(colour, 0.08));
        self.outline(area, colour);
        self.tag_below(area, &format!("Takes {}", counted(taken.len() as u64, "cell")), colour);
        self.fill(taken, colour);
    }
}
