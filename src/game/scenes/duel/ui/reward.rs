//! The rows that show a mission's goals and its ship, before the match and after it.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::faces::ShipFace;
use crate::{
    campaign::{Goal, PERSON},
    game::{
        scenes::duel::words::{goal_name, ship_note},
        shell::{prelude::*, ui::stars::paint_star},
    },
    pieces::Piece,
};

/// `remark` is written at the right.
pub fn goal_row(ui: &mut Ui, goal: Goal, is_earned: bool, remark: &str) {
    let (row, name) = (ui.allocate_space(vec2(ui.available_width(), 19.0)).1, goal_name(goal));
    let (painter, palette) = (ui.painter(), ui.palette());
    paint_star(
        painter,
        row.left_center() + vec2(9.0, 0.0),
        8.5,
        if is_earned { palette.warning } else { palette.line },
    );
    painter.text(row.left_center() + vec2(25.0, 0.0), Align2::LEFT_CENTER, &name, regular(13.5), palette.text);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, remark, bold(12.0), palette.warning);
    ui.describe(row, &format!("{name}: {}", if is_earned { "earned" } else { "not earned" }));
}

pub fn ship_row(ui: &mut Ui, ship: Piece, title: &str, age: u32) {
    let row = ui.allocate_space(vec2(ui.available_width(), 46.0)).1;
    let (painter, palette, left) = (ui.painter(), ui.palette(), row.left_center());
    painter.rect_filled(row, 6, palette.ground);
    let picture = Rect::from_center_size(left + vec2(38.0, 0.0), vec2(64.0, 40.0));
    ShipFace::plain(ship, age).paint_picture(painter, picture, palette.teams[PERSON]);
    painter.text(left + vec2(78.0, -8.0), Align2::LEFT_CENTER, title, bold(14.0), palette.text);
    painter.text(left + vec2(78.0, 10.0), Align2::LEFT_CENTER, ship_note(ship), regular(12.0), palette.faint);
    ui.describe(row, title);
}
