//! The main menu's kind of button: an icon, a name, and a line under it.

use bevy_egui::egui::{self, Align, Align2, Label, Layout, RichText, Ui, UiBuilder, vec2};

use crate::game::shell::prelude::*;

pub const LARGE_BUTTON: egui::Vec2 = vec2(310.0, 50.0);
/// Where a button's words begin, from its left edge.
const INDENT: f32 = 52.0;

/// The first button gets the keyboard. One with no hint shows its tip in that place.
pub fn large_button(ui: &mut Ui, actions: &mut Actions, (face, action): MenuEntry, hint: Option<&String>) {
    let palette = ui.palette();
    let response = ui.add(egui::Button::new("").min_size(LARGE_BUTTON)).named(face.label).tip(face.tip);
    let (painter, left) = (ui.painter(), response.rect.left_center());
    painter.text(left + vec2(INDENT / 2.0, 0.0), Align2::CENTER_CENTER, face.icon, icons_font(24.0), palette.accent);
    painter.text(left + vec2(INDENT, -9.0), Align2::LEFT_CENTER, face.label, bold(18.0), palette.text);
    let foot = egui::Rect::from_min_max(left + vec2(INDENT, 0.0), response.rect.max - vec2(4.0, 2.0));
    let words = RichText::new(hint.map_or(face.tip, String::as_str)).font(regular(12.5)).weak();
    let mut foot = ui.new_child(UiBuilder::new().max_rect(foot).layout(Layout::left_to_right(Align::Center)));
    foot.add(Label::new(words).truncate());
    ui.focus_by_default(&response);
    if response.clicked() {
        actions.run(action);
    }
}
