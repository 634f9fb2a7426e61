//! The hand of a side that nobody at this keyboard plays. It is open for all to see.

use bevy::prelude::*;
use bevy_egui::egui::{Align, RichText, Sense, StrokeKind, vec2};

use super::faces::ShipFace;
use crate::{
    duel::{Card, Side, may_play},
    game::{
        scenes::duel::{
            matches::Shown,
            words::{card_tip, ship_note},
        },
        shell::prelude::*,
    },
    text::capitalised,
};

const WIDTH: f32 = 140.0;
const TALLEST_CARD: f32 = 80.0;
/// The height of the line under the cards.
const FOOTER_HEIGHT: f32 = 20.0;

pub fn show(mut screen: Screen, game: Shown, settings: Res<Settings>) {
    let position = game.position();
    let is_open = |&side: &Side| position.rules(side).fleet_size().is_some() && !game.setup().players[side].is_local();
    for side in Side::BOTH.into_iter().filter(is_open) {
        let edge = if side == Side::Left { Align::Min } else { Align::Max };
        screen.edge_panel(&format!("{side} hand"), edge, WIDTH, |ui, _| {
            let (palette, ships) = (ui.palette(), position.ships(side));
            let owner = palette.team_names[side];
            ui.label(RichText::new(format!("{owner}'s hand")).font(bold(14.0)).color(palette.teams[side]));
            let pitch = (ui.available_height() - FOOTER_HEIGHT) / ships.clone().count() as f32;
            let size = vec2(ui.available_width(), (pitch - ui.spacing().item_spacing.y).clamp(24.0, TALLEST_CARD));
            for ship in ships {
                let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
                let (card, price) = (Card::Ship(ship), position.price(side, ship));
                response.named(&format!("{owner} holds {}, at {price}", ship.name())).on_hover_text(card_tip(card));
                ui.painter().rect_stroke(rect, 7, (1.0, palette.line), StrokeKind::Inside);
                let (note, is_dimmed) = (&ship_note(ship), may_play(position, side, card).is_err());
                let age = if settings.reduced_motion { 0 } else { position.generation() / 2 };
                ShipFace { ship, side, flipped: false, price: Some(price), note, age, is_dimmed }
                    .paint(ui.painter(), rect);
            }
            if let Some(next) = position.supplies(side).waiting_ship(position.base(side)) {
                ui.label(RichText::new(format!("Next: {}", capitalised(next.name()))).font(regular(11.5)).weak());
            }
        });
    }
}
