//! Ways to arrange widgets that suit both a large screen and a small one.

use bevy_egui::egui::{
    self, Align, Layout, PopupCloseBehavior, Response, ScrollArea, Ui, UiBuilder, UiStackInfo, Vec2, vec2,
};

use crate::game::shell::prelude::*;

const LIST: &str = "list";
const LIST_WIDTH: f32 = 280.0;
/// The most of a large window's height that a list takes.
const LIST_SHARE: f32 = 0.6;

pub trait Layouts: Widgets {
    /// Shows a row that goes on in another line where a small screen has no room for it.
    fn row<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let ui = self.ui();
        if ui.is_small() { ui.horizontal_wrapped(contents).inner } else { ui.horizontal(contents).inner }
    }

    /// Shows some buttons in line. On a small screen one button stands for them, and opens a list that names each.
    fn folded(&mut self, icon: &str, label: &str, tip: &str, contents: impl FnOnce(&mut Ui)) {
        let ui = self.ui();
        if ui.is_small() { ui.list(icon, label, tip, contents) } else { contents(ui) }
    }

    /// A button that opens a list of buttons, one under another. Choosing any closes it.
    fn list(&mut self, icon: &str, label: &str, tip: &str, contents: impl FnOnce(&mut Ui)) {
        open_under(&self.tool(icon, label, false, tip), PopupCloseBehavior::CloseOnClick, |ui| {
            ui.set_width(LIST_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            let list = UiBuilder::new().ui_stack_info(UiStackInfo::default().with_tag(LIST));
            let list = |ui: &mut Ui| ui.scope_builder(list.layout(Layout::top_down_justified(Align::Min)), contents);
            // On a small screen every drop-down scrolls already.
            let room = ui.viewport_rect().height() * LIST_SHARE;
            if ui.is_small() {
                list(ui)
            } else {
                scrolling(ui, at_most(room), list)
            };
        });
    }

    /// Shows buttons from the right end of a bar, or on a small screen [folded](Self::folded) under More.
    fn more_at_right(&mut self, contents: impl FnOnce(&mut Ui)) {
        match self.ui() {
            ui if ui.is_small() => ui.folded(icon::DOTS_THREE, "More", "The rest of the buttons", contents),
            ui => ui.at_right(contents),
        }
    }

    /// Whether this is inside a [list](Self::list).
    fn is_list(&mut self) -> bool {
        self.ui().stack().iter().any(|ui| ui.tags().contains(LIST))
    }

    /// Sets one group of a bar's buttons apart from the next, if there is room.
    fn gap(&mut self) {
        if !self.ui().is_small() {
            self.ui().add_space(10.0);
        }
    }

    /// Fills the width with rows of equal tiles, each at least `least` in size. A row has `most` tiles, if they fit.
    fn tiles<T>(&mut self, items: &[T], most: usize, least: Vec2, mut tile: impl FnMut(&mut Ui, &T, Vec2)) {
        let ui = self.ui();
        let gap = ui.spacing().item_spacing.x;
        let room = ui.available_width() + gap;
        let in_row = ((room / (least.x + gap)) as usize).clamp(1, most.max(1));
        let size = vec2((room / in_row as f32 - gap).floor().max(0.0), ui.target(least.y));
        for row in items.chunks(in_row) {
            // Tiles with no height of their own take what they need, and hang from the top.
            let layout = Layout::left_to_right(if least.y > 0.0 { Align::Center } else { Align::Min });
            ui.allocate_ui_with_layout(vec2(room - gap, size.y), layout, |ui| {
                row.iter().for_each(|item| tile(ui, item, size))
            });
        }
    }

    /// Shows the body of a card. On a small screen it scrolls by itself, so that a footer of this height stays in view.
    fn above_footer<R>(&mut self, footer: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let ui = self.ui();
        if !ui.is_small() {
            return contents(ui);
        }
        let room = (ui.available_height() - footer - ui.spacing().item_spacing.y).max(0.0);
        scrolling(ui, at_most(room).id_salt("body"), contents)
    }
}

impl Layouts for Ui {}

/// Returns a scroll area that is as high as its contents, up to `height`.
pub fn at_most(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// Shows a scroll area that keeps the widget with the keyboard's focus in view.
pub fn scrolling<R>(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = area.show(ui, |ui| {
        let inner = contents(ui);
        let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.read_response(id));
        if let Some(focused) =
            focused.filter(|widget| widget.gained_focus() && ui.min_rect().contains(widget.rect.center()))
        {
            ui.scroll_to_rect(focused.rect, None);
        }
        inner
    });
    shown.inner
}

/// Opens a small panel under `button` when that is clicked.
pub fn popup(button: &Response, contents: impl FnOnce(&mut Ui)) {
    open_under(button, PopupCloseBehavior::CloseOnClickOutside, contents);
}

fn open_under(button: &Response, closing: PopupCloseBehavior, contents: impl FnOnce(&mut Ui)) {
    egui::Popup::from_toggle_button_response(button).close_behavior(closing).gap(4.0).show(|ui| {
        // A modal layer keeps Tab and the arrows inside the panel.
        ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
        // A tap within one frame raises the button's card too, which could leave the panel under that.
        ui.move_to_top(ui.layer_id());
        // It stops short of the button's bar, so that a second tap on the button closes it.
        let room = ui.viewport_rect().height() - 2.0 * button.rect.height();
        if ui.is_small() { scrolling(ui, at_most(room), contents) } else { contents(ui) }
    });
}
