//! The card that offers somebody's win as a challenge.

use bevy::prelude::*;
use bevy_egui::egui::RichText;

use super::portrait::portrait;
use crate::{
    campaign::Points,
    game::{
        scenes::duel::{
            challenge::{AnswerChallenge, OpenChallenge},
            matches::{PLAYING_SPEED, clock_time},
            words::points_in_full,
        },
        shell::prelude::*,
    },
    text::{capitalised, grouped},
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::Challenge, show_card);
}

fn show_card(mut screen: Screen, challenge: If<Res<OpenChallenge>>) {
    let timeline = &challenge.replay.timeline;
    let (arena, time) = (timeline.latest().position().arena(), clock_time(timeline.length(), PLAYING_SPEED));
    screen.overlay("Beat this", 420.0, |ui, actions| {
        let score = format!("{} points", grouped(challenge.score()));
        ui.label(RichText::new(score).font(bold(34.0)).color(ui.palette().warning));
        ui.label(format!("Won in {time}, in {}.", capitalised(arena.name())));
        ui.note(points_in_full(Points::of(timeline, challenge.side)));
        ui.add_space(4.0);
        portrait(ui, challenge.opponent, challenge.side.enemy(), arena);
        ui.add_space(4.0);
        ui.row(|ui| {
            if ui.confirm("Play the same start", "The same board, fleets, opponent and seed", Some(())).is_some() {
                actions.trigger(AnswerChallenge::Play);
            }
            if ui.tool(icon::EYE, "Watch how it was done", false, "Replay the win").clicked() {
                actions.trigger(AnswerChallenge::Watch);
            }
        });
    });
}
