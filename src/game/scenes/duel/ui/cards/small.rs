//! The cards on a small screen: across the foot under a thumb, or two by two at the side.

use bevy_egui::egui::{Align2, Rect, Ui, UiBuilder, pos2, vec2};

use super::{Cards, LINE_TOUCHED, RELOADING};
use crate::{
    duel::{Card, Currency},
    game::{
        scenes::duel::faces::paint_price,
        shell::{
            prelude::*,
            ui::{painting::fitted, screen_size::FINGER},
        },
    },
};

const GAP: f32 = 4.0;
const SHIP_HEIGHT: f32 = 60.0;
/// The panel's height on an upright screen.
pub const HEIGHT: f32 = FINGER + GAP + SHIP_HEIGHT;
/// The width of a column of ships.
const COLUMN: f32 = 88.0;
/// With all the ships in one row, the block and the purge share a row with the energy.
const DEFENCE_WIDTH: f32 = 58.0;

/// Returns the panel's width on a sideways screen. If that is too low for two rows of ships, they stand in one.
pub fn width(height: f32) -> f32 {
    COLUMN * if height < 2.0 * HEIGHT { 4.0 } else { 2.0 } + 2.0 * GAP
}

/// Splits a rectangle into equal cells, in reading order.
fn cells(room: Rect, columns: usize, rows: usize) -> impl Iterator<Item = Rect> {
    let pitch = (room.size() + vec2(GAP, GAP)) / vec2(columns as f32, rows as f32);
    let corner = move |index: usize| room.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
    (0..columns * rows).map(move |index| Rect::from_min_size(corner(index), pitch - vec2(GAP, GAP)))
}

impl Cards<'_> {
    pub(super) fn in_grid(&self, ui: &mut Ui, actions: &mut Actions) {
        let room = ui.max_rect();
        let ships = self.position.ships(self.side).count();
        let defences = self.position.cards(self.side).count() - ships;
        let first_row = room.with_max_y(room.top() + FINGER);
        let rest = room.with_min_y(first_row.bottom() + GAP);
        let (energy, defence_room, ship_room, columns) = if room.width() > 3.0 * COLUMN {
            let (defence, energy) =
                first_row.split_left_right_at_x(room.left() + defences as f32 * (DEFENCE_WIDTH + GAP) - GAP);
            (energy, defence, rest, ships)
        } else {
            let (defence, below) = rest.split_top_bottom_at_y(rest.top() + FINGER + 2.0 * GAP);
            (first_row, defence, below.with_min_y(below.top() + GAP), 2)
        };
        let places =
            cells(ship_room, columns, ships.div_ceil(columns)).take(ships).chain(cells(defence_room, defences, 1));
        for (index, (card, rect)) in self.position.cards(self.side).zip(places).enumerate() {
            self.card(ui, actions, rect, index, card);
        }
        let (energy, flip) = energy.split_left_right_at_x(energy.right() - FINGER);
        self.paint_energy(ui, energy.shrink2(vec2(GAP + 2.0, 0.0)));
        let mut corner = ui.new_child(UiBuilder::new().max_rect(flip));
        let icon = if ui.is_upright() { icon::FLIP_HORIZONTAL } else { icon::FLIP_VERTICAL };
        if corner.icon_button(icon, &self.keys.flip).named("Flip").clicked() {
            actions.run(&self.keys.flip);
        }
    }

    /// Paints the energy as a figure and a meter, over a line on what to do next.
    fn paint_energy(&self, ui: &Ui, room: Rect) {
        let (painter, palette, line) = (ui.painter(), ui.palette(), room.top() + 8.0);
        let mut words = room;
        if let Some((energy, most)) = self.energy().zip(self.position.rules(self.side).most(Currency::Energy)) {
            paint_price(painter, pos2(room.left(), line), energy, palette.warning, palette.text);
            let meter = Rect::from_x_y_ranges(room.left() + 38.0..=room.right(), line - 5.0..=line + 5.0);
            let held = energy as f32 + self.position.regain_progress(self.side, Currency::Energy);
            painter.rect_filled(meter, 2, palette.raised);
            painter.rect_filled(
                meter.split_left_right_at_fraction((held / most as f32).min(1.0)).0,
                2,
                palette.teams[self.side],
            );
            ui.describe(meter, &format!("Your energy: {energy}"));
            words.min.y += 16.0;
        }
        let first_ship = self.position.cards(self.side).next();
        let (text, colour) = match self.in_hand() {
            Some(card) if self.obstacle(card).is_none() && !self.has_one_pool() => {
                let how = if matches!(card, Card::Ship(_)) { "Aim it on the board" } else { "Place it on the board" };
                (how.to_owned(), palette.accent)
            }
            None if self.is_live
                && let Some(wait @ (RELOADING | LINE_TOUCHED)) = first_ship.and_then(|ship| self.obstacle(ship)) =>
            {
                (wait.to_owned(), palette.faint)
            }
            card => self.remark(ui, card),
        };
        ui.describe(fitted(painter, words, Align2::LEFT_CENTER, &text, regular(12.0), colour), &text);
    }
}
