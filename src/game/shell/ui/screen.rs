//! The system parameter that every part of the interface draws through.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{self, Align, Align2, Id, LayerId, Margin, Panel, Rect, RichText, Ui, UiBuilder},
};

use super::{
    layouts::{at_most, scrolling},
    painting::keep_labels_off,
    screen_size::FINGER,
    tooltips::note_side_panel,
    widgets::take_enter,
};
use crate::game::shell::{overlay::CLOSE, prelude::*};

pub fn plugin(app: &mut App) {
    app.insert_resource(ScreenSpace { free: Rect::ZERO, overlay_heading: None });
    app.add_systems(EguiPrimaryContextPass, reset_space.in_set(UiOrder::Begin));
}

const SIDE_PANEL_WIDTH: f32 = 316.0;
/// The least height of a bar on a small screen.
const SMALL_BAR: f32 = FINGER + 4.0;
/// The share of the free height that an open sheet takes.
const SHEET_SHARE: f32 = 0.5;
/// The padding inside a card, on a large screen and on a small one.
const CARD_PADDING: [f32; 2] = [18.0, 10.0];

/// How a side panel shows on a small screen, where it can be folded away behind its handle.
pub struct Sheet<'a> {
    pub name: &'a str,
    /// A few words for the handle, on how things stand.
    pub summary: &'a str,
    pub starts_open: bool,
}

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

    /// A narrow panel that does not scroll, at the left or the right.
    pub fn edge_panel(&mut self, name: &str, edge: Align, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let panel = if edge == Align::Min { Panel::left(Id::new(name)) } else { Panel::right(Id::new(name)) };
        let margin = Margin::same(if self.context().is_small() { 4 } else { 8 });
        self.dock(name, panel.exact_size(width), margin, contents);
    }

    /// Shows a card that floats over the board. The rest of the board stays in use.
    pub fn card(&mut self, name: &str, anchor: Align2, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let context = self.context();
        let room = match context.is_small() {
            // A small board has no room for a card of any size, so one in the middle may cover the bars.
            true if anchor == Align2::CENTER_CENTER => context.viewport_rect().shrink(4.0),
            true => self.space.free.shrink(4.0),
            false => self.space.free.shrink(14.0),
        };
        let area = egui::Area::new(Id::new(name)).pivot(anchor).fixed_pos(anchor.pos_in_rect(&room));
        let shown = area.show(&context, |ui| {
            let frame = card_frame(&context);
            let inside = (room.size() - frame.total_margin().sum()).max(egui::Vec2::ZERO);
            frame.show(ui, |ui| {
                ui.set_width(if ui.is_small() { width.min(inside.x) } else { width });
                let contents = |ui: &mut Ui| contents(ui, &mut self.actions);
                if ui.is_small() { scrolling(ui, at_most(inside.y), contents) } else { contents(ui) }
            })
        });
        keep_labels_off(&context, shown.response.rect);
    }

    /// Shows an overlay's card, with a close button. Enter closes it too, unless a control on it takes that key.
    /// On an upright screen it is a sheet at the foot, within a thumb's reach.
    pub fn overlay(&mut self, title: &str, width: f32, contents: impl FnOnce(&mut Ui, &mut Actions)) {
        let context = self.context();
        let (frame, anchor) =
            (card_frame(&context), if context.is_upright() { Align2::CENTER_BOTTOM } else { Align2::CENTER_CENTER });
        let inside = (context.viewport_rect().size() - frame.total_margin().sum()).max(egui::Vec2::splat(2.0 * FINGER));
        let area = egui::Modal::default_area(Id::new(title)).anchor(anchor, egui::Vec2::ZERO);
        let modal = egui::Modal::new(Id::new(title)).area(area).frame(frame);
        context.say(title);
        let palette = context.palette();
        let shown = modal
            .backdrop_color(if palette.is_dark {
                palette.faded(palette.ground, 0.7)
            } else {
                palette.faded(palette.faint, 0.4)
            })
            .show(&context, |ui| {
                ui.set_width(if ui.is_upright() { inside.x } else { width.min(inside.x) });
                let heading = show_heading(ui, title);
                let room = inside.y - heading.height() - if ui.is_small() { 8.0 } else { 30.0 };
                scrolling(ui, at_most(room), |ui| contents(ui, &mut self.actions));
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

fn card_frame(context: &egui::Context) -> egui::Frame {
    egui::Frame::window(&context.global_style()).inner_margin(CARD_PADDING[usize::from(context.is_small())])
}

/// Shows an overlay's title, with room beside it for the close button. Returns its row.
fn show_heading(ui: &mut Ui, title: &str) -> Rect {
    if !ui.is_small() {
        let heading = ui.heading(title).rect;
        ui.add_space(6.0);
        return heading;
    }
    let row = ui.horizontal(|ui| {
        ui.set_max_width(ui.available_width() - FINGER);
        ui.add(egui::Label::new(RichText::new(title).font(bold(19.0))).wrap());
    });
    row.response.rect
}

fn reset_space(mut screen: Screen) {
    *screen.space = ScreenSpace { free: screen.context().viewport_rect(), overlay_heading: None };
    note_side_panel(&screen.context(), Rect::NOTHING);
}
