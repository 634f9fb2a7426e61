//! Side panels, which on a small screen are sheets.

use bevy_egui::egui::{self, Align, Id, Margin, Panel, RichText, Ui};

use super::SMALL_BAR;
use crate::game::shell::{
    prelude::*,
    ui::{layouts::scrolling, screen_size::FINGER, tooltips::note_side_panel},
};

const SIDE_PANEL_WIDTH: f32 = 316.0;
/// The share of the free height that an open sheet takes.
const SHEET_SHARE: f32 = 0.5;

/// How a side panel shows on a small screen, where it can be folded away behind its handle.
pub struct Sheet<'a> {
    pub name: &'a str,
    /// A few words for the handle, on how things stand.
    pub summary: &'a str,
    pub starts_open: bool,
}

impl Screen<'_, '_> {
    pub fn side_panel(&mut self, sheet: Sheet, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let (context, name) = (self.context(), sheet.name);
        let scrolled = |ui: &mut Ui, actions: &mut Actions| {
            scrolling(ui, egui::ScrollArea::vertical().auto_shrink(false), |ui| contents(ui, actions));
        };
        let is_open =
            !context.is_small() || context.data(|data| data.get_temp(Id::new(name))).unwrap_or(sheet.starts_open);
        if is_open && context.is_upright() {
            self.band(name, Align::Max, (SHEET_SHARE * self.space.free.height() - SMALL_BAR).max(0.0), scrolled);
        } else if is_open {
            note_side_panel(&context, self.space.free.with_max_x(self.space.free.left() + SIDE_PANEL_WIDTH));
            let margin = if context.is_small() { Margin::symmetric(6, 4) } else { Margin::symmetric(14, 10) };
            self.dock(name, Panel::left(Id::new(name)).exact_size(SIDE_PANEL_WIDTH), margin, scrolled);
        }
        if context.is_small() && self.handle(&sheet, is_open) {
            context.data_mut(|data| data.insert_temp(Id::new(name), !is_open));
        }
    }

    /// Shows the strip that opens and closes a sheet, and returns whether it was pressed.
    fn handle(&mut self, Sheet { name, summary, .. }: &Sheet, is_open: bool) -> bool {
        let (id, is_upright, mut is_pressed) = (Id::new((name, "handle")), self.context().is_upright(), false);
        let (panel, carets) = match is_upright {
            true => (Panel::bottom(id), [icon::CARET_UP, icon::CARET_DOWN]),
            false => (Panel::left(id), [icon::CARET_RIGHT, icon::CARET_LEFT]),
        };
        self.dock(&format!("{name} handle"), panel.exact_size(FINGER + 2.0), Margin::ZERO, |ui, _| {
            let icon = |icon| RichText::new(icon).font(icons_font(16.0)).color(ui.palette().accent);
            let (caret, grow) = (icon(carets[usize::from(is_open)]), egui::Atom::grow);
            let button = match is_upright {
                true => egui::Button::new((
                    caret,
                    RichText::new(*name).font(bold(14.0)),
                    grow(),
                    RichText::new(*summary).small().weak(),
                )),
                false => {
                    egui::Button::new((grow(), if is_open { caret } else { icon(icon::SLIDERS_HORIZONTAL) }, grow()))
                        .gap(0.0)
                }
            };
            let button = button.frame_when_inactive(false).min_size(ui.available_size());
            is_pressed = ui.add(button).named(name).tip("Open or close this panel").clicked();
        });
        is_pressed
    }

    /// A panel at the right, or on an upright screen at the foot.
    pub fn second_panel(&mut self, name: &str, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        match self.context().is_upright() {
            true => self.band(name, Align::Max, SHEET_SHARE * self.space.free.height(), contents),
            false => self.edge_panel(name, Align::Max, width, contents),
        }
    }
}
