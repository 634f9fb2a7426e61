//! Cards: those that float over the board, and those that stop the scene.

use bevy_egui::egui::{self, Align, Align2, Id, Rect, RichText, Ui, UiBuilder};

use crate::game::shell::{
    overlay::CLOSE,
    prelude::*,
    ui::{
        layouts::{at_most, scrolling},
        painting::keep_labels_off,
        screen_size::FINGER,
        widgets::take_enter,
    },
};

/// The padding inside a card, on a large screen and on a small one.
const CARD_PADDING: [f32; 2] = [18.0, 10.0];

impl Screen<'_, '_> {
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
        let frame = card_frame(&context);
        let anchor = if context.is_upright() { Align2::CENTER_BOTTOM } else { Align2::CENTER_CENTER };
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
