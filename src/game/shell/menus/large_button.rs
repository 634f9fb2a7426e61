//! The main menu's kind of button: an icon, a name, and a line under it.

use bevy_egui::egui::{self, Align2, Ui, vec2};

use crate::game::shell::prelude::*;

pub const LARGE_BUTTON: egui::Vec2 = vec2(310.0, 50.0);
/// Where a button's words begin, from its left edge.
const INDENT: f32 = 52.0;
const NAME_HEIGHT: f32 = 29.0;

/// The first button gets the keyboard. One with no hint shows its tip in that place. A long hint makes it higher.
pub fn large_button(ui: &mut Ui, actions: &mut Actions, (face, action): MenuEntry, hint: Option<&String>, width: f32) {
    let (palette, hint) = (ui.palette(), hint.map_or(face.tip, String::as_str));
    let words = ui.painter().layout(hint.to_owned(), regular(12.5), palette.faint, width - INDENT - 4.0);
    let size = vec2(width, LARGE_BUTTON.y.max(NAME_HEIGHT + words.size().y + 4.0));
    let response = ui.add(egui::Button::new("").min_size(size)).named(face.label).tip(face.tip);
    let (painter, rect) = (ui.painter(), response.rect);
    let (emblem, corner) = (rect.left_center() + vec2(INDENT / 2.0, 0.0), rect.min + vec2(INDENT, NAME_HEIGHT));
    painter.text(emblem, Align2::CENTER_CENTER, face.icon, icons_font(24.0), palette.accent);
    painter.text(corner - vec2(0.0, 2.0), Align2::LEFT_BOTTOM, face.label, bold(18.0), palette.text);
    ui.describe(egui::Rect::from_min_size(corner, words.size()), hint);
    painter.galley(corner, words, palette.faint);
    ui.focus_by_default(&response);
    if response.clicked() {
        actions.run(action);
    }
}
