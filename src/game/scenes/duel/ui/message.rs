//! A bar over the board with a title, a few sentences and some buttons.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui, vec2};

use crate::game::shell::{prelude::*, ui::screen_size::FINGER};

const HEIGHT: f32 = 58.0;
/// On an upright screen the buttons stand in a column this wide.
const BUTTON_WIDTH: f32 = 72.0;

/// The title may have two lines. `buttons` adds them from the right.
pub fn message_bar(screen: &mut Screen, title: RichText, text: &str, buttons: impl FnOnce(&mut Ui, &mut Actions)) {
    screen.context().say(text);
    if !screen.context().is_small() {
        return screen.top_bar("message", HEIGHT, |ui, actions| {
            ui.label(title.font(bold(14.0)));
            ui.add_space(10.0);
            ui.at_right(|ui| {
                buttons(ui, actions);
                let text = Label::new(RichText::new(text).font(regular(14.5))).wrap();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(text));
            });
        });
    }
    screen.banner("message", |ui, actions| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if ui.is_upright() {
                // There is always room for two buttons, so that the board does not move as one appears.
                ui.allocate_ui_with_layout(vec2(BUTTON_WIDTH, 0.0), Layout::top_down_justified(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.y = 8.0;
                    ui.set_min_height(2.0 * FINGER + 8.0);
                    buttons(ui, actions)
                });
            } else {
                let row = vec2(ui.available_width(), FINGER);
                ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| buttons(ui, actions));
            }
            ui.vertical(|ui| {
                ui.label(title.font(bold(13.0)));
                ui.add(Label::new(RichText::new(text).font(regular(13.0))).wrap());
            });
        });
    });
}
