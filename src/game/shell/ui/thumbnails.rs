//! Buttons with a small picture of some cells.

use bevy_egui::egui::{self, Atom, AtomExt, Response, RichText, Ui, vec2};

use super::{
    painting::paint_shape,
    screen_size::OnScreen,
    theme::{Themed, regular},
    tooltips::WithTooltip,
};
use crate::life::Shape;

const THUMBNAIL: egui::Vec2 = vec2(36.0, 26.0);

/// Shows a button with a thumbnail and a name, as wide as there is room for.
pub fn thumbnail_button(ui: &mut Ui, shape: &Shape, name: &str, trailer: RichText) -> Response {
    pictured(ui, shape, name.into(), trailer, 36.0).named(name)
}

/// Shows a [`thumbnail_button`] with a line of detail under the name.
pub fn two_line_button(ui: &mut Ui, shape: &Shape, [name, detail]: [&str; 2], trailer: RichText) -> Response {
    let response = pictured(ui, shape, Atom::default(), trailer, 38.0).named(name);
    let (palette, left) = (ui.palette(), response.rect.left_center() + vec2(54.0, 0.0));
    for (text, size, colour, down) in [(name, 14.0, palette.text, -7.0), (detail, 12.0, palette.faint, 8.0)] {
        let mut line = egui::text::LayoutJob::simple_singleline(text.to_owned(), regular(size), colour);
        line.wrap = egui::text::TextWrapping::truncate_at_width(response.rect.width() - 112.0);
        let line = ui.painter().layout_job(line);
        ui.painter().galley(left + vec2(0.0, down - line.size().y / 2.0), line, colour);
    }
    response
}

fn pictured(ui: &mut Ui, shape: &Shape, label: Atom, trailer: RichText, height: f32) -> Response {
    let room = Atom { size: Some(THUMBNAIL), ..Atom::default() };
    let button = egui::Button::new((room, label.atom_shrink(true), Atom::grow(), trailer));
    let button = if ui.is_small() { button.wrap() } else { button.truncate() };
    let response = ui.add(button.min_size(vec2(ui.available_width(), ui.target(height))));
    if ui.is_rect_visible(response.rect) {
        let thumbnail = egui::Rect::from_center_size(response.rect.left_center() + vec2(26.0, 0.0), THUMBNAIL);
        paint_shape(ui.painter(), thumbnail, shape, ui.palette().ages[1]);
    }
    response
}
