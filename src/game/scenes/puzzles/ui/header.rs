//! The bar over a puzzle: its title and its sentence, and the ways to other levels.

use bevy::prelude::*;
use bevy_egui::egui::{self, Label, RichText};

use crate::{
    game::{
        scenes::puzzles::{
            EDITOR,
            actions::{NEXT_LEVEL, PREVIOUS_LEVEL, SHOW_GUIDE, SHOW_MAP},
            progress::Progress,
            state::Attempt,
        },
        shell::{links::COPY_LINK, prelude::*},
    },
    puzzle::campaign,
};

pub fn show(mut screen: Screen, attempt: Res<Attempt>, progress: Res<Progress>) {
    let level = attempt.level();
    let index = campaign::index_of(level);
    screen.top_bar("level", 58.0, |ui, actions| {
        ui.action(actions, icon::MAP_TRIFOLD, "Levels", &SHOW_MAP);
        ui.action(actions, icon::BOOK_OPEN, "Guide", &SHOW_GUIDE);
        ui.add_space(10.0);
        ui.at_right(|ui| {
            if attempt.is_draft() {
                if ui.tool(icon::WRENCH, "Back to the editor", false, "Go on making this level").clicked() {
                    actions.trigger(Go(EDITOR));
                }
            } else if let Some(index) = index {
                let label = if progress.best(level).is_some() { "Next" } else { "Skip" };
                ui.action(actions, icon::CARET_RIGHT, label, &NEXT_LEVEL);
                ui.add_enabled_ui(index > 0, |ui| ui.action(actions, icon::CARET_LEFT, "", &PREVIOUS_LEVEL));
            }
            if !attempt.is_draft() {
                ui.action(actions, icon::LINK, "", &COPY_LINK);
            }
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(9.0);
                let number = index.map(|index| format!("{}   ", campaign::number(index))).unwrap_or_default();
                ui.add(Label::new(RichText::new(number + &level.title).font(bold(19.0))).truncate());
                ui.add(Label::new(&level.sentence).truncate());
            });
        });
    });
}
