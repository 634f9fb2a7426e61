//! A person's cards, at their edge of the screen: the ships and the block with their prices, beside the energy bar.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Rect, Response, RichText, Sense, StrokeKind, Ui, pos2, vec2};
use egui_phosphor::bold as icon;

use crate::{
    duel::{Currency, Move, Position, Refusal, Shot, Side, may_play},
    game::{
        scenes::duel::{
            matches::{Phase, Seat, Shown},
            person::{Aids, Control, Keys, PlayerHand, Pressed},
            progress::{ShownLesson, Step},
            words::piece_name,
        },
        shell::{prelude::*, scene::CANCEL, ui::painting::paint_shape},
    },
    pieces::Piece,
    text::{capitalised, counted},
};

/// The panel's width in points, for a lone person and for each of two.
const WIDTHS: [f32; 2] = [184.0, 146.0];
const BAR_WIDTH: f32 = 14.0;
const CARD_HEIGHT: std::ops::RangeInclusive<f32> = 42.0..=92.0;
/// The height of the lines and buttons under the cards.
const FOOTER_HEIGHT: f32 = 82.0;

struct Cards<'a> {
    is_live: bool,
    lesson: Option<Step>,
    position: &'a Position,
    side: Side,
    hand: &'a PlayerHand,
    keys: &'static Keys,
}

pub fn show(
    mut screen: Screen,
    game: Shown,
    people: Query<(&Seat, &PlayerHand)>,
    lesson: ShownLesson,
    settings: Res<Settings>,
) {
    let has_company = people.iter().count() > 1;
    for (&Seat(side), hand) in people {
        let (is_live, lesson) = (game.phase() == Phase::Live, lesson.step(&game));
        let cards = Cards { is_live, lesson, position: game.position(), side, hand, keys: Keys::of(&game, side) };
        let edge = if side == Side::Left { Align::Min } else { Align::Max };
        screen.edge_panel(&format!("{side} cards"), edge, WIDTHS[usize::from(has_company)], |ui, actions| {
            cards.heading(ui, has_company);
            let considered = cards.cards(ui, actions);
            cards.what_is_left(ui, considered);
            cards.buttons(ui, actions, Aids::new(game.setup(), &settings).real_time);
        });
    }
}

impl Cards<'_> {
    fn in_hand(&self) -> Option<Piece> {
        self.hand.piece(self.position, self.side).filter(|_| self.is_live)
    }

    /// A side whose ships are dealt has no energy.
    fn energy(&self) -> Option<u32> {
        self.position
            .supplies(self.side)
            .stock
            .filter(|_| self.position.rules(self.side).currency() == Currency::Energy)
    }

    fn heading(&self, ui: &mut Ui, has_company: bool) {
        let owner = if has_company { format!("{}'s", ui.palette().team_names[self.side]) } else { "Your".to_owned() };
        let text = self.energy().map_or(format!("{owner} pieces"), |energy| format!("{owner} energy: {energy}"));
        ui.label(RichText::new(text).font(bold(14.0)).color(ui.palette().teams[self.side]));
    }

    /// Returns the piece that is pointed at, or else the one in hand.
    fn cards(&self, ui: &mut Ui, actions: &mut Actions) -> Option<Piece> {
        let ships = self.position.ships(self.side).zip(&self.keys.cards);
        let pieces: Vec<_> = ships.chain([(Piece::block(), &self.keys.cards[3])]).collect();
        let gap = ui.spacing().item_spacing.y;
        let height =
            ((ui.available_height() - FOOTER_HEIGHT) / 4.0 - gap).clamp(*CARD_HEIGHT.start(), *CARD_HEIGHT.end());
        let room = ui.allocate_space(vec2(ui.available_width(), (height + gap) * pieces.len() as f32 - gap)).1;
        let (bar, column) = room.split_left_right_at_x(room.left() + self.energy().map_or(0.0, |_| BAR_WIDTH + gap));

        let mut considered = self.in_hand();
        for (index, (piece, key)) in pieces.into_iter().enumerate() {
            let rect = column.with_max_y(column.top() + height).translate(vec2(0.0, (height + gap) * index as f32));
            let response = self.card(ui, rect, piece, key);
            if response.clicked() {
                actions.run(key);
            }
            considered = if response.hovered() { Some(piece) } else { considered };
        }
        self.energy_bar(ui, bar.with_max_x(bar.left() + BAR_WIDTH), considered);
        considered
    }

    fn card(&self, ui: &mut Ui, rect: Rect, piece: Piece, key: &Action) -> Response {
        let (palette, name) = (ui.palette(), capitalised(&piece_name(piece)));
        let response = ui
            .interact(rect, ui.id().with(piece.name()), Sense::click())
            .named(&name)
            .tip((piece.spec().about.as_str(), key));
        let obstacle = self.obstacle(piece);
        let is_held = self.in_hand() == Some(piece);
        let (fill, border) = match obstacle {
            _ if is_held => (ui.visuals().selection.bg_fill, palette.accent),
            _ if response.has_focus() => (palette.hovered, palette.text),
            _ if response.hovered() => (palette.hovered, palette.hovered),
            Some(_) => (palette.panel, palette.line),
            None => (palette.raised, palette.raised),
        };
        let painter = ui.painter();
        painter.rect(rect, 7, fill, (1.5, border), StrokeKind::Inside);
        let dimmed = |colour| if obstacle.is_some() && !is_held { palette.faded(colour, 0.45) } else { colour };

        let inside = rect.shrink2(vec2(8.0, 5.0));
        let title = capitalised(piece.name());
        painter.text(inside.left_top(), Align2::LEFT_TOP, title, bold(14.0), dimmed(palette.text));
        let key_name = key.key_names().next().unwrap_or_default();
        let cap = Rect::from_min_size(inside.right_top() + vec2(-14.0, 1.0), vec2(16.0, 16.0));
        painter.rect_stroke(cap, 4, (1.0, palette.faded(palette.faint, 0.6)), StrokeKind::Inside);
        painter.text(cap.center(), Align2::CENTER_CENTER, key_name, bold(10.5), palette.faint);

        let is_tall = rect.height() >= 70.0;
        let picture = Rect::from_min_max(pos2(inside.right() - 44.0, inside.top() + 20.0), inside.right_bottom());
        let action = match piece.is_block() {
            true => Move::Block(default()),
            false => Move::Fire(Shot { ship: piece, row: 0, flipped: self.hand.flipped }),
        };
        let shape = self.position.placement(self.side, action).cells().collect();
        let picture = if is_tall { picture.with_max_y(picture.bottom() - 14.0) } else { picture };
        paint_shape(painter, picture, &shape, dimmed(palette.teams[self.side]));
        let price_at = pos2(inside.left(), picture.center().y);
        if self.energy().is_some() {
            let bolt =
                painter.text(price_at, Align2::LEFT_CENTER, icon::LIGHTNING, icons_font(14.0), dimmed(palette.warning));
            let price = self.position.price(self.side, piece);
            painter.text(
                bolt.right_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                price,
                bold(17.0),
                dimmed(palette.text),
            );
        }
        if let Some(obstacle) = obstacle.filter(|_| is_tall) {
            painter.text(inside.left_bottom(), Align2::LEFT_BOTTOM, obstacle, regular(11.5), palette.faint);
        }
        response
    }

    /// Says why a piece cannot be played now, in a word or two.
    fn obstacle(&self, piece: Piece) -> Option<&'static str> {
        if self.lesson.is_some_and(|step| step.forbids_picking_up(piece).is_some()) {
            return Some("Not yet");
        }
        Some(match may_play(self.position, self.side, piece).err()? {
            Refusal::OutOf(Currency::Energy) => "Needs energy",
            Refusal::OutOf(Currency::Blocks) => "None in stock",
            Refusal::Reloading | Refusal::TooSoon => "Reloading",
            Refusal::Contact => "Line touched",
            Refusal::Overtime => "Not in overtime",
            _ => "",
        })
    }

    /// The bar fills from the bottom. The units that a piece would take are outlined, and so are any that are missing.
    fn energy_bar(&self, ui: &Ui, rect: Rect, considered: Option<Piece>) {
        let (Some(energy), Some(most)) = (self.energy(), self.position.rules(self.side).most_stock()) else { return };
        let (painter, palette) = (ui.painter(), ui.palette());
        let (team, pitch) = (palette.teams[self.side], (rect.height() + 3.0) / most.max(1) as f32);
        let price = considered.map_or(0, |piece| self.position.price(self.side, piece));
        for unit in 0..most {
            let bottom = rect.bottom() - unit as f32 * pitch;
            let slot = rect.with_min_y(bottom - pitch + 3.0).with_max_y(bottom);
            let is_kept = unit < energy.saturating_sub(price);
            let fill = if is_kept {
                team
            } else if unit < energy {
                palette.faded(team, 0.25)
            } else {
                palette.raised
            };
            painter.rect_filled(slot, 2, fill);
            if unit == energy {
                let regained = slot.height() * self.position.regain_progress(self.side);
                painter.rect_filled(slot.with_min_y(slot.bottom() - regained), 2, palette.faded(team, 0.25));
            }
            if !is_kept && unit < energy.max(price) {
                painter.rect_stroke(slot, 2, (1.2, palette.warning), StrokeKind::Inside);
            }
        }
    }

    fn what_is_left(&self, ui: &mut Ui, considered: Option<Piece>) {
        let (top, palette) = (ui.cursor().top(), ui.palette());
        let blocks_for = |energy: u32| match energy / self.position.block_price(self.side) {
            _ if self.position.is_overtime() => ("no blocks in overtime".to_owned(), palette.faint),
            0 => ("not enough for a block".to_owned(), palette.warning),
            blocks => (format!("enough for {}", counted(blocks, "block")), palette.text),
        };
        let (text, colour) = match (self.energy(), considered.map(|piece| self.position.price(self.side, piece))) {
            (Some(energy), Some(price)) if price > energy => {
                (format!("Needs {} more energy", price - energy), palette.faint)
            }
            (Some(energy), Some(price)) => {
                let (blocks, colour) = blocks_for(energy - price);
                (format!("Leaves {} for defence:\n{blocks}", energy - price), colour)
            }
            (_, None) if self.is_live => ("Pick up a card to aim".to_owned(), palette.faint),
            _ => (String::new(), palette.faint),
        };
        ui.label(RichText::new(text).font(regular(11.5)).color(colour));
        // The buttons stay where they are, however many lines that took.
        ui.add_space((top + 36.0 - ui.cursor().top()).max(0.0));
    }

    fn buttons(&self, ui: &mut Ui, actions: &mut Actions, is_real_time: bool) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.action(actions, icon::FLIP_VERTICAL, "Flip", &self.keys.flip);
            let can_put_back = self.in_hand().is_some();
            let tip = ("Put the piece back, and let the match go on", &CANCEL);
            if !is_real_time && ui.add_enabled_ui(can_put_back, |ui| ui.plain_button("Put back", tip)).inner.clicked() {
                actions.trigger(Pressed(self.side, Control::PutBack));
            }
        });
    }
}
