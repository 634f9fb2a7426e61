//! The card that asks before Reset ends a match that is under way.

use bevy::prelude::*;

use crate::{
    game::{
        scenes::duel::{commands::MatchCommand, matches::Shown},
        shell::{overlay::CLOSE, prelude::*},
    },
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_overlay(Overlay::ConfirmRestart, show_card);
}

fn show_card(mut screen: Screen, game: Shown) {
    screen.overlay("Start this match again?", 380.0, |ui, actions| {
        let played = counted(game.timeline().length(), "generation");
        ui.note(format!("The players and the seed stay the same, and the {played} so far will be forgotten."));
        ui.row(|ui| {
            if ui.confirm("Start again", "Go back to generation 0", Some(())).is_some() {
                actions.trigger(MatchCommand::Rematch);
            }
            if ui.plain_button("Keep the match", ("Go back to where you were", &CLOSE)).clicked() {
                actions.run(&CLOSE);
            }
        });
    });
}
