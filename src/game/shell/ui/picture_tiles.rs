//! A gallery of buttons, each a picture over a few lines of text.

use bevy_egui::egui::{self, Painter, Rect, Response, Ui, vec2};

use super::{
    layouts::Layouts,
    theme::{Themed, bold, regular},
    tooltips::WithTooltip,
    widgets::Widgets,
};
use crate::text::grouped;

pub const GALLERY_WIDTH: f32 = 920.0;
const LEAST_WIDTH: f32 = 156.0;
const PICTURE_HEIGHT: f32 = 84.0;
const LINE_HEIGHT: f32 = 16.0;
const PADDING: f32 = 7.0;
/// A gallery shows this many tiles, and as many more each time that it is asked to.
const PAGE: usize = 60;

/// Makes a card as tall as it may be, so that its controls stay where they are as its gallery changes.
pub fn keep_full_height(ui: &mut Ui) {
    ui.set_min_height(ui.available_height() - 1.0);
}

/// Fills the width with tiles. `more_pages` counts the presses of the button that shows more.
pub fn paged_tiles<T>(ui: &mut Ui, items: &[T], more_pages: &mut usize, mut tile: impl FnMut(&mut Ui, &T)) {
    let (shown, hidden) = items.split_at(items.len().min((*more_pages + 1) * PAGE));
    ui.tiles(shown, usize::MAX, vec2(LEAST_WIDTH, 0.0), |ui, item, size| {
        ui.allocate_ui_with_layout(vec2(size.x, 0.0), egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(size.x);
            ui.spacing_mut().item_spacing.y = 2.0;
            tile(ui, item);
        });
    });
    if !hidden.is_empty() {
        let label = format!("Show more of the other {}", grouped(hidden.len() as u64));
        *more_pages += usize::from(ui.plain_button(&label, "Adds more to the gallery").clicked());
    }
}

/// Shows a tile as wide as there is room for. The first line is its name. `paint` runs only while it is in view.
pub fn picture_tile(ui: &mut Ui, lines: &[&str], paint: impl FnOnce(&Painter, Rect)) -> Response {
    let size = vec2(ui.available_width(), PICTURE_HEIGHT + lines.len() as f32 * LINE_HEIGHT + 3.0 * PADDING);
    let response = ui.add(egui::Button::new("").min_size(size)).named(&lines.join(", "));
    if !ui.is_rect_visible(response.rect) {
        return response;
    }
    let (inside, palette) = (response.rect.shrink(PADDING), ui.palette());
    let picture = inside.with_max_y(inside.top() + PICTURE_HEIGHT);
    ui.painter().rect_filled(picture, 4, palette.ground);
    paint(&ui.painter_at(picture), picture.shrink(5.0));
    for (index, &text) in lines.iter().enumerate() {
        let (font, colour) = if index == 0 { (bold(13.0), palette.text) } else { (regular(12.0), palette.faint) };
        let mut line = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
        line.wrap = egui::text::TextWrapping::truncate_at_width(inside.width());
        let corner = picture.left_bottom() + vec2(0.0, PADDING + index as f32 * LINE_HEIGHT);
        ui.painter().galley(corner, ui.painter().layout_job(line), colour);
    }
    response
}
