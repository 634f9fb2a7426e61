//! The bar that says what to do in the lesson.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use crate::{
    duel::Side,
    game::{
        scenes::duel::session::{
            commands::StartMatch,
            current::Match,
            lesson::{LeaveLesson, Step, has_fired},
        },
        shell::{
            action::Actions,
            ui::{
                screen::Screen,
                theme::{Themed, bold, regular},
                widgets::Widgets,
            },
        },
    },
};

pub fn show(mut screen: Screen, game: Res<Match>) {
    let Some(step) = Step::of(&game) else { return };
    screen.bottom_bar("lesson", 62.0, |ui, actions| {
        let place = match step {
            Step::Done => "Lesson\nDone!".to_owned(),
            _ => format!("Lesson\nStep {} of {}", step as usize + 1, Step::TASKS.len()),
        };
        ui.label(RichText::new(place).font(bold(14.0)).color(ui.palette().accent));
        ui.add_space(10.0);
        ui.at_right(|ui| {
            let leave = match step {
                Step::Done => ui.primary("Start the ladder", "Play your first real match"),
                _ => ui.plain_button("Skip the lesson", "Go straight to a real match"),
            };
            if leave.clicked() {
                actions.trigger(LeaveLesson);
            }
            let text =
                RichText::new(instruction(step, &game, ui.palette().team_names[Side::Right])).font(regular(15.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).wrap()));
        });
    });
}

pub fn offer_lesson(ui: &mut Ui, actions: &mut Actions) {
    if ui.plain_button("Take the lesson", "Learn the controls in a short practice match").clicked() {
        actions.trigger(StartMatch::Lesson);
    }
}

fn instruction(step: Step, game: &Match, enemy: &str) -> String {
    match step {
        Step::PickUp => format!("You are on the left, and {enemy}'s three cores are your targets. Pick up a light ship: click its card, or press 1."),
        Step::Flip => "The match is held while you think. Point up and down to aim, and watch the forecast. Now flip the ship: right-click, or press A.".to_owned(),
        Step::Fire if has_fired(game) => format!("Whatever touches a danger line is blocked by reflex, and each block is paid for. Watch {enemy}'s energy, at the top right."),
        Step::Fire => "Click on the board, or press D, to fire. Ships and blocks come out of the same energy, so each shot leaves less for defence.".to_owned(),
        Step::Shield => "A heavy ship would blow up on your reflex. Stop it early: pick up the block (press 4), and place it on the marked square.".to_owned(),
        Step::Drain => format!("Now drain {enemy}. Fire light ships one after another, on different rows: each costs you 2, and {enemy} 4."),
        Step::Strike => format!("Those will leave {enemy} with too little for a block. Now strike: the strip beside your ship marks the rows that hit a core. If it shows none, keep draining."),
        Step::Done => "Drain, then strike: that is the game. In a real match blocks start cheap and get dearer, and you need all three cores, or the most when time is up.".to_owned(),
    }
}
