//! The system parameter that every part of the interface draws through.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{self, Align, Align2, Id, LayerId, Margin, Panel, Rect, Ui, UiBuilder},
};

use super::{painting::keep_labels_off, tooltips::note_side_panel, widgets::take_enter};
use crate::game::shell::{overlay::CLOSE, prelude::*};

pub fn plugin(app: &mut App) {
    app.insert_resource(ScreenSpace { free: Rect::ZERO, overlay_heading: None });
    app.add_systems(EguiPrimaryContextPass, reset_space.in_set(UiOrder::Begin));
}

const SIDE_PANEL_WIDTH: f32 = 316.0;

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
        self.bar(name, Panel::top(Id::new(name)).exact_size(height), contents);
    }

    pub fn bottom_bar(&mut self, name: &str, height: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        self.bar(name, Panel::bottom(Id::new(name)).exact_size(height), contents);
    }

    pub fn side_panel(&mut self, name: &str, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        note_side_panel(&self.context(), self.space.free.with_max_x(self.space.free.left() + SIDE_PANEL_WIDTH));
        self.dock(
            name,
            Panel::left(Id::new(name)).exact_size(SIDE_PANEL_WIDTH),
            Margin::symmetric(14, 10),
            |ui, actions| {
                scrolling(ui, egui::ScrollArea::vertical().auto_shrink(false), |ui| contents(ui, actions));
            },
        );
    }

    /// A narrow panel that does not scroll, at the left or the right.
    pub fn edge_panel(&mut self, name: &str, edge: Align, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let panel = if edge == Align::Min { Panel::left(Id::new(name)) } else { Panel::right(Id::new(name)) };
        self.dock(name, panel.exact_size(width), Margin::same(8), contents);
    }

    /// Shows a card that floats over the board. The rest of the board stays in use.
    pub fn card(&mut self, name: &str, anchor: Align2, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let context = self.context();
        let area =
            egui::Area::new(Id::new(name)).pivot(anchor).fixed_pos(anchor.pos_in_rect(&self.space.free.shrink(14.0)));
        let shown = area.show(&context, |ui| {
            card_frame(&context).show(ui, |ui| {
                ui.set_width(width);
                contents(ui, &mut self.actions);
            })
        });
        keep_labels_off(&context, shown.response.rect);
    }

    /// Shows an overlay's card, with a close button. Enter closes it too, unless a control on it takes that key.
    pub fn overlay(&mut self, title: &str, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let context = self.context();
        let modal = egui::Modal::new(Id::new(title)).frame(card_frame(&context));
        let palette = context.palette();
        let shown = modal
            .backdrop_color(if palette.is_dark {
                palette.faded(palette.ground, 0.7)
            } else {
                palette.faded(palette.faint, 0.4)
            })
            .show(&context, |ui| {
                ui.set_width(width);
                let heading = ui.heading(title).rect;
                let room = context.viewport_rect().height() - heading.height() - 68.0;
                ui.add_space(6.0);
                scrolling(ui, egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room), |ui| {
                    contents(ui, &mut self.actions)
                });
                // Add the close button last, so that Tab reaches it last.
                let corner = Rect::from_x_y_ranges(ui.min_rect().x_range(), heading.y_range());
                self.space.overlay_heading = Some(corner);
                let mut corner =
                    ui.new_child(UiBuilder::new().max_rect(corner).layout(egui::Layout::right_to_left(Align::Center)));
                corner.icon_button(icon::X, &CLOSE).clicked() || take_enter(ui)
            });
        keep_labels_off(&context, shown.response.rect);
        if shown.inner {
            self.actions.run(&CLOSE);
        }
    }

    fn bar(&mut self, name: &str, panel: Panel, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        self.dock(name, panel, Margin::symmetric(10, 0), |ui, actions| {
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

fn card_frame(context: &egui::Context) -> egui::Frame {
    egui::Frame::window(&context.global_style()).inner_margin(18)
}

/// Shows a scroll area that keeps the widget with the keyboard's focus in view.
pub fn scrolling(ui: &mut Ui, area: egui::ScrollArea, contents: impl FnOnce(&mut Ui)) {
    area.show(ui, |ui| {
        contents(ui);
        let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.read_response(id));
        if let Some(focused) =
            focused.filter(|widget| widget.gained_focus() && ui.min_rect().contains(widget.rect.center()))
        {
            ui.scroll_to_rect(focused.rect, None);
        }
    });
}

fn reset_space(mut screen: Screen) {
    *screen.space = ScreenSpace { free: screen.context().viewport_rect(), overlay_heading: None };
    note_side_panel(&screen.context(), Rect::NOTHING);
}
