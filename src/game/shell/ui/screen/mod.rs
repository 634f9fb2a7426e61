//! The system parameter that every part of the interface draws through, and its bars.

mod cards;
mod sheets;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{self, Align, Id, LayerId, Margin, Panel, Rect, Ui, UiBuilder},
};

pub use self::sheets::Sheet;
use super::{screen_size::FINGER, tooltips::note_side_panel};
use crate::game::shell::prelude::*;

pub fn plugin(app: &mut App) {
    app.insert_resource(ScreenSpace { free: Rect::ZERO, overlay_heading: None });
    app.add_systems(EguiPrimaryContextPass, reset_space.in_set(UiOrder::Begin));
}

/// The least height of a bar on a small screen.
const SMALL_BAR: f32 = FINGER + 4.0;

#[derive(Resource)]
struct ScreenSpace {
    /// What the panels so far have left of the screen.
    free: Rect,
    overlay_heading: Option<Rect>,
}

#[derive(SystemParam)]
pub struct Screen<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext>,
    space: ResMut<'w, ScreenSpace>,
    actions: ResMut<'w, Actions>,
}

impl Screen<'_, '_> {
    pub fn context(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    pub fn actions(&mut self) -> &mut Actions {
        &mut self.actions
    }

    pub fn free_space(&self) -> Rect {
        self.space.free
    }

    /// The row with the title and the close button, once an overlay's card has been drawn.
    pub fn overlay_heading(&self) -> Option<Rect> {
        self.space.overlay_heading
    }

    /// Returns a painter for marks on the board, over its sprites.
    pub fn painter(&mut self) -> egui::Painter {
        self.context().layer_painter(LayerId::background()).with_clip_rect(self.space.free)
    }

    /// Returns a `Ui` over the board, for marks that describe themselves to screen readers.
    pub fn over_board(&mut self, name: &str) -> Ui {
        let mut ui = self.free_space_ui(name);
        ui.set_clip_rect(self.space.free);
        ui
    }

    /// Makes the next bars at the foot start this many points below the window's edge.
    pub fn sink_bottom(&mut self, points: f32) {
        self.space.free.max.y += points;
    }

    pub fn top_bar(&mut self, name: &str, height: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        self.bar(name, Panel::top(Id::new(name)), height, contents);
    }

    pub fn bottom_bar(&mut self, name: &str, height: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        self.bar(name, Panel::bottom(Id::new(name)), height, contents);
    }

    /// A top bar that on a small screen takes as many lines as it needs.
    pub fn wrapping_bar(&mut self, name: &str, height: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        if self.context().is_small() {
            self.banner(name, |ui, actions| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.horizontal_wrapped(|ui| contents(ui, actions));
            });
        } else {
            self.top_bar(name, height, contents);
        }
    }

    /// A panel at the top that is as high as its contents.
    pub fn banner(&mut self, name: &str, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let mut root = self.free_space_ui(name);
        let shown =
            egui::Frame::new().fill(root.palette().panel).inner_margin(Margin::symmetric(6, 3)).show(&mut root, |ui| {
                ui.take_available_width();
                contents(ui, &mut self.actions);
            });
        let rect = shown.response.rect;
        root.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, root.palette().line));
        self.space.free.min.y = rect.bottom().min(self.space.free.max.y);
    }

    /// A panel across the top or the foot, which lays its contents out downwards.
    pub fn band(&mut self, name: &str, edge: Align, height: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let panel = if edge == Align::Min { Panel::top(Id::new(name)) } else { Panel::bottom(Id::new(name)) };
        self.dock(name, panel.exact_size(height + 8.0), Margin::symmetric(6, 4), contents);
    }

    /// A narrow panel that does not scroll, at the left or the right.
    pub fn edge_panel(&mut self, name: &str, edge: Align, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let panel = if edge == Align::Min { Panel::left(Id::new(name)) } else { Panel::right(Id::new(name)) };
        let margin = Margin::same(if self.context().is_small() { 4 } else { 8 });
        self.dock(name, panel.exact_size(width), margin, contents);
    }

    fn bar(&mut self, name: &str, panel: Panel, height: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let (height, margin) = if self.context().is_small() { (height.max(SMALL_BAR), 6) } else { (height, 10) };
        self.dock(name, panel.exact_size(height), Margin::symmetric(margin, 0), |ui, actions| {
            ui.horizontal_centered(|ui| contents(ui, actions));
        });
    }

    fn free_space_ui(&mut self, name: &str) -> Ui {
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(self.space.free);
        Ui::new(self.context(), Id::new(("room", name)), builder)
    }

    fn dock(&mut self, name: &str, panel: Panel, margin: Margin, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let mut root = self.free_space_ui(name);
        let frame = egui::Frame::new().fill(root.palette().panel).inner_margin(margin);
        panel.resizable(false).frame(frame).show(&mut root, |ui| contents(ui, &mut self.actions));
        self.space.free = root.available_rect_before_wrap();
    }
}

fn reset_space(mut screen: Screen) {
    *screen.space = ScreenSpace { free: screen.context().viewport_rect(), overlay_heading: None };
    note_side_panel(&screen.context(), Rect::NOTHING);
}
