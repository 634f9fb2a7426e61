//! The library as a grouped list with thumbnails.

use bevy_egui::egui::{self, Atom, Response, RichText, Ui, vec2};

use crate::{
    game::shell::ui::{painting::paint_shape, screen::scrolling, theme::Themed, tooltips::Tipped, widgets::Widgets},
    life::Shape,
    pattern::library::{self, Entry},
};

const WIDTH: f32 = 320.0;

/// Shows the list inside a popup, and closes that when something is picked. `extras` adds rows at the top.
pub fn pick(ui: &mut Ui, extras: impl FnOnce(&mut Ui)) -> Option<&'static Entry> {
    let mut picked = None;
    ui.set_width(WIDTH);
    let height = ui.ctx().viewport_rect().height() * 0.52;
    scrolling(ui, egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        extras(ui);
        for group in library::entries().chunk_by(|a, b| a.kind.group() == b.kind.group()) {
            ui.caption(group[0].kind.group());
            for entry in group {
                if row(ui, &entry.shape, &entry.name, &entry.kind.summary(), &entry.about) {
                    picked = Some(entry);
                }
            }
        }
    });
    picked
}

/// Returns whether it was clicked.
pub fn row(ui: &mut Ui, shape: &Shape, name: &str, summary: &str, tip: &str) -> bool {
    let clicked = thumbnail_button(ui, shape, name, RichText::new(summary).small().weak()).tip(tip).clicked();
    if clicked {
        ui.close();
    }
    clicked
}

/// As wide as there is room for.
pub fn thumbnail_button(ui: &mut Ui, shape: &Shape, name: &str, trailer: RichText) -> Response {
    let room = vec2(36.0, 26.0);
    let button = egui::Button::new((Atom { size: Some(room), ..Atom::default() }, name, Atom::grow(), trailer));
    let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), 36.0))).named(name);
    if ui.is_rect_visible(response.rect) {
        let thumbnail = egui::Rect::from_center_size(response.rect.left_center() + vec2(26.0, 0.0), room);
        paint_shape(ui.painter(), thumbnail, shape, ui.palette().ages[1]);
    }
    response
}
