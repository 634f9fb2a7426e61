//! The card that says what to do in the lesson.

use bevy::prelude::*;
use bevy_egui::egui::Align2;

use crate::game::{
    scenes::duel::session::{
        current::Match,
        lesson::{SkipLesson, Step},
    },
    shell::ui::{screen::Screen, widgets::Widgets},
};

pub fn show_card(mut screen: Screen, game: Res<Match>) {
    let Some(step) = Step::of(&game) else { return };
    screen.card("lesson", Align2::CENTER_BOTTOM, 460.0, |ui, actions| {
        ui.horizontal(|ui| {
            ui.caption(&format!("Lesson: step {} of {}", step as usize + 1, Step::ALL.len()));
            ui.at_right(|ui| {
                if ui.plain_button("Skip the lesson", "Go straight to a match against rookie").clicked() {
                    actions.trigger(SkipLesson);
                }
            });
        });
        ui.label(step.text());
    });
}
