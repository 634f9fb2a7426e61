//! One side's half of the bar: who it is, what it holds, and its open hand.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Ui, pos2, vec2};

use super::status::status;
use crate::{
    duel::{Card, Side, may_play},
    game::{
        scenes::duel::{
            emblems,
            faces::ShipFace,
            matches::Match,
            words::{card_tip, ship_note},
        },
        shell::{prelude::*, ui::painting::fitted},
    },
    text::capitalised,
};

/// Widths, in points. With less room than `ROOMY`, the emblem is left out.
const ROOMY: f32 = 470.0;
const EMBLEM: f32 = 36.0;
const NAME: f32 = 84.0;
/// For a name of more letters than any built-in AI's, where there is room.
const LONG_NAME: f32 = 124.0;
const STOCKS: f32 = 136.0;
const WIDEST_STOCKS: f32 = 290.0;
const WIDEST_CARD: f32 = 58.0;
const CARD_HEIGHT: f32 = 50.0;
const GAP: f32 = 7.0;

/// Measures inwards from its side's edge.
pub struct Half<'a, 'w, 's> {
    pub ui: &'a Ui,
    pub bar: Rect,
    pub side: Side,
    pub game: &'a Match<'w, 's>,
    pub palette: &'static Palette,
}

impl Half<'_, '_, '_> {
    /// `age` is the generation that the ships' pictures show.
    pub fn show(&self, insets: RangeInclusive<f32>, is_armed: bool, is_favourite: bool, age: u32) {
        let ((mut start, end), team) = (insets.into_inner(), self.palette.teams[self.side]);
        let player = &self.game.setup().players[self.side];
        let is_roomy = end - start >= ROOMY;
        let name_width = if is_roomy && self.game.name(self.side).chars().count() > 10 { LONG_NAME } else { NAME };
        if is_roomy {
            emblems::paint(self.ui.painter(), self.rect(start, EMBLEM, 12.0, EMBLEM), emblems::of_player(player), team);
            start += EMBLEM + GAP;
        }
        self.text(self.rect(start, name_width, 8.0, 24.0), &self.name(is_favourite), bold(19.0), team);
        let (status, stands_out) = status(self.game, self.side, is_armed);
        let (font, colour) =
            if stands_out { (bold(12.0), self.palette.warning) } else { (regular(12.0), self.palette.faint) };
        self.text(self.rect(start, name_width, 34.0, 16.0), status, font, colour);
        start += name_width + GAP;
        // A person's hand is the cards that they play from, beside the board.
        if player.is_local() {
            self.stocks(start, (end - start).min(WIDEST_STOCKS));
        } else {
            self.stocks(start, STOCKS);
            self.hand(start + STOCKS + GAP, end, age);
        }
    }

    pub fn name(&self, is_favourite: bool) -> String {
        self.game.name(self.side) + if is_favourite { " ★" } else { "" }
    }

    pub fn rect(&self, inset: f32, width: f32, top: f32, height: f32) -> Rect {
        let x = |inset| if self.side == Side::Left { self.bar.left() + inset } else { self.bar.right() - inset };
        Rect::from_two_pos(pos2(x(inset), self.bar.top() + top), pos2(x(inset + width), self.bar.top() + top + height))
    }

    /// Paints a line against the outer end of its room.
    pub fn text(&self, room: Rect, text: &str, font: FontId, colour: Color32) {
        let anchor = if self.side == Side::Left { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        fitted(self.ui.painter(), room, anchor, text, font, colour);
    }

    pub fn hand(&self, start: f32, end: f32, age: u32) {
        let (position, side, palette) = (self.game.position(), self.side, self.palette);
        let pitch = ((end - start) / position.ships(side).count() as f32).min(WIDEST_CARD);
        let height = self.bar.height().min(CARD_HEIGHT);
        for (index, ship) in position.ships(side).enumerate() {
            let (card, rect) = (
                Card::Ship(ship),
                self.rect(start + index as f32 * pitch, pitch - 3.0, (self.bar.height() - height) / 2.0, height),
            );
            let (price, note) = (position.price(side, ship), &ship_note(ship));
            let is_dimmed = may_play(position, side, card).is_err();
            self.ui.painter().rect_filled(rect, 5, if is_dimmed { palette.ground } else { palette.raised });
            ShipFace { ship, side, flipped: false, price: (price > 0).then_some(price), note, age, is_dimmed }
                .paint_small(self.ui.painter(), rect.shrink2(vec2(2.0, 2.0)));
            self.ui
                .describe(rect, &format!("{} holds {}, at {price}", palette.team_names[side], ship.name()))
                .on_hover_text(format!("{}: {note}. {}", capitalised(ship.name()), card_tip(card)));
        }
    }
}
