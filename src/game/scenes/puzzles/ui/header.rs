//! The bar over a puzzle: its title and its sentence, and the ways to other levels.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::goals::Goals;
use crate::{
    game::{
        scenes::puzzles::{
            EDITOR,
            actions::{NEXT_LEVEL, PREVIOUS_LEVEL, SHOW_GUIDE, SHOW_MAP},
            progress::Progress,
            state::Attempt,
        },
        shell::{links::share_button, prelude::*},
    },
    puzzle::campaign,
};

pub fn show(mut screen: Screen, attempt: Res<Attempt>, progress: Res<Progress>, goals: Goals) {
    let level = attempt.level();
    let number = campaign::index_of(level).map(|index| format!("{}   ", campaign::number(index))).unwrap_or_default();
    let title = RichText::new(number + &level.title);
    screen.context().say(&format!("{}. {}", level.title, level.sentence));
    if screen.context().is_small() {
        return screen.banner("level", |ui, actions| {
            let sentence = || Label::new(RichText::new(&level.sentence).font(regular(13.0))).wrap();
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.horizontal(|ui| {
                ui.action(actions, icon::MAP_TRIFOLD, "", &SHOW_MAP);
                ui.at_right(|ui| {
                    ui.folded(icon::DOTS_THREE, "", "More", |ui| {
                        ui.action(actions, icon::BOOK_OPEN, "Guide", &SHOW_GUIDE);
                        ways_on(ui, actions, &attempt, &progress);
                    });
                    goals.drop_down(ui, actions);
                    let title = Label::new(title.font(bold(15.0))).wrap();
                    match ui.is_upright() {
                        true => ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title)),
                        false => ui.vertical(|ui| ui.add(title) | ui.add(sentence())),
                    };
                });
            });
            if ui.is_upright() {
                ui.add(sentence());
            }
        });
    }
    screen.top_bar("level", 58.0, |ui, actions| {
        ui.action(actions, icon::MAP_TRIFOLD, "Levels", &SHOW_MAP);
        ui.action(actions, icon::BOOK_OPEN, "Guide", &SHOW_GUIDE);
        ui.add_space(10.0);
        ui.at_right(|ui| {
            ways_on(ui, actions, &attempt, &progress);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(9.0);
                ui.add(Label::new(title.font(bold(19.0))).truncate());
                ui.add(Label::new(&level.sentence).truncate());
            });
        });
    });
}

fn ways_on(ui: &mut Ui, actions: &mut Actions, attempt: &Attempt, progress: &Progress) {
    if attempt.is_draft() {
        if ui.tool(icon::WRENCH, "Back to the editor", false, "Go on making this level").clicked() {
            actions.trigger(Go(EDITOR));
        }
        return;
    }
    if let Some(index) = campaign::index_of(attempt.level()) {
        let label = if progress.best(attempt.level()).is_some() { "Next" } else { "Skip" };
        ui.action(actions, icon::CARET_RIGHT, label, &NEXT_LEVEL);
        ui.add_enabled_ui(index > 0, |ui| ui.action(actions, icon::CARET_LEFT, "", &PREVIOUS_LEVEL));
    }
    share_button(ui, actions, "");
}
