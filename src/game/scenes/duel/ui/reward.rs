//! The rows that show a mission's goals and its ship, before the match and after it.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use crate::{
    campaign::{Goal, PERSON},
    game::{
        scenes::duel::{
            faces::ShipFace,
            words::{goal_name, ship_note},
        },
        shell::{prelude::*, ui::stars::paint_star},
    },
    pieces::Piece,
};

/// `remark` is written at the right.
pub fn goal_row(ui: &mut Ui, goal: Goal, is_earned: bool, remark: &str) {
    const INDENT: f32 = 25.0;
    let (palette, name) = (ui.palette(), goal_name(goal));
    let remark = ui.painter().layout_no_wrap(remark.to_owned(), bold(12.0), palette.warning);
    let words = ui.painter().layout(
        name.clone(),
        regular(13.5),
        palette.text,
        ui.available_width() - INDENT - remark.size().x - 4.0,
    );
    let row = ui.allocate_space(vec2(ui.available_width(), words.size().y + 2.0)).1;
    let painter = ui.painter();
    paint_star(
        painter,
        row.left_center() + vec2(9.0, 0.0),
        8.5,
        if is_earned { palette.warning } else { palette.line },
    );
    painter.galley(row.min + vec2(INDENT, 1.0), words, palette.text);
    painter.galley(Align2::RIGHT_CENTER.align_size_within_rect(remark.size(), row).min, remark, palette.warning);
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
