//! The bar that says what to do in the lesson.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use crate::{
    duel::Side,
    game::{
        scenes::duel::{
            commands::{MatchCommand, StartMatch},
            matches::Shown,
            progress::{Lesson, Step},
        },
        shell::{pointer::by_device, prelude::*},
    },
};

pub fn show(mut screen: Screen, game: Shown, lesson: Shown<&Lesson>) {
    let Some(step) = lesson.step(&game) else { return };
    screen.bottom_bar("lesson", 62.0, |ui, actions| {
        let place = match step {
            Step::Done => "Lesson\nDone!".to_owned(),
            _ => format!("Lesson\nStep {} of {}", lesson.0.len() + 1, Step::TASKS),
        };
        ui.label(RichText::new(place).font(bold(14.0)).color(ui.palette().accent));
        ui.add_space(10.0);
        ui.at_right(|ui| {
            let leave = match step {
                Step::Done => ui.primary("Start the ladder", "Play your first real match"),
                _ => ui.plain_button("Skip the lesson", "Go straight to a real match"),
            };
            if leave.clicked() {
                actions.trigger(MatchCommand::LeaveLesson);
            }
            let text = RichText::new(instruction(ui, step)).font(regular(14.5));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).wrap()));
        });
    });
}

pub fn offer_lesson(ui: &mut Ui, actions: &mut Actions) {
    if ui.plain_button("Take the lesson", "Learn the controls in a short practice match").clicked() {
        actions.trigger(StartMatch::Lesson);
    }
}

fn instruction(ui: &Ui, step: Step) -> String {
    let text = match step {
        Step::PickUp => "You are on the left, and ENEMY's three cores are your targets. Pick up a light ship: HOW.",
        Step::Flip => {
            "The match is held while you aim, with AIM. The strip beside the ship forecasts every row, and on an empty \
             board all are alike. Now flip the ship, which changes how it crashes: HOW."
        }
        Step::Fire { has_fired: true } => {
            "Each side has a reflex: it drops a block on whatever touches its danger lines, and pays for it. Watch \
             ENEMY's energy, at the top right."
        }
        Step::Fire { .. } => {
            "To fire, HOW. Ships and blocks come out of the same energy, so each shot leaves less for defence."
        }
        Step::Shield { is_placed: true } => "Well placed. That one block will stop the whole ship.",
        Step::Shield { .. } => {
            "ENEMY's reflex stopped your ship with one block. A heavy ship would blow up on yours, and drain you. So \
             stop it early: pick up the block (HOW), and place it on the marked square."
        }
        Step::Drain => {
            "Now drain ENEMY. Blocks get dearer as a match goes on, and here they cost 4, as they do near its end. \
             Fire light ships one after another, on different rows."
        }
        Step::Strike => {
            "That leaves ENEMY too little for a block. Now strike: a long bar on the strip is a row that may hit a \
             core, and the fuller the likelier. If there is none, keep draining."
        }
        Step::Done => {
            "Drain, then strike. Early in a real match a block costs only 1, so drain with heavy ships, or by firing \
             into debris. Take all three cores, or have the most when time is up."
        }
    };
    let (mouse, finger) = match step {
        Step::PickUp => ("click its card, or press 1", "tap its card"),
        Step::Flip => ("use Flip, right-click, or press A", "tap Flip"),
        Step::Fire { .. } => ("click the board, or press D", "tap the board twice"),
        _ => ("its card, or 4", "its card"),
    };
    text.replace("HOW", by_device(ui, mouse, finger))
        .replace("AIM", by_device(ui, "the pointer or W and S", "a finger"))
        .replace("ENEMY", ui.palette().team_names[Side::Right])
}
