//! The list of challenges.

use bevy_egui::egui::Ui;

use crate::{
    duel::{
        AnyAi,
        design::{Design, MOST_RULES},
    },
    game::{
        scenes::duel::{
            designer::{
                passed::PassedChallenges,
                testing::{Opponents, StartTest},
            },
            emblems,
        },
        shell::prelude::*,
    },
    workshop::{CHALLENGES, MATCHES},
};

pub fn show(ui: &mut Ui, actions: &mut Actions, design: &Design, passed: &PassedChallenges, opponents: &mut Opponents) {
    for challenge in &CHALLENGES {
        let is_passed = passed.contains(challenge.id);
        let face = if is_passed { icon::CHECK } else { emblems::of_ai(challenge.opponent) };
        let button = ui.tool(face, challenge.title, is_passed, "Test your design against it now");
        if button.named(&format!("{}{}", challenge.title, if is_passed { ", passed" } else { "" })).clicked() {
            if challenge.allows(design) {
                opponents.choose_only(AnyAi::BuiltIn(challenge.opponent));
                actions.trigger(StartTest);
            } else {
                let (most, count) = (challenge.most_rules, design.rules.len());
                actions.trigger(Notice::problem(format!(
                    "this challenge allows {most} rules, and your design has {count}"
                )));
            }
        }
        let limit =
            (challenge.most_rules < MOST_RULES).then(|| format!(", with at most {} rules", challenge.most_rules));
        let aim = format!("Win {} of {MATCHES} matches{}.", challenge.least_wins, limit.unwrap_or_default());
        ui.note(if is_passed { format!("Passed. {aim}") } else { format!("{aim} {}", challenge.hint) });
        ui.add_space(4.0);
    }
}
