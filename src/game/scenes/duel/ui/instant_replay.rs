//! The bar over an instant replay, which says whose ship is being followed.

use bevy_egui::egui::{Align, Label, Layout, RichText};

use crate::game::{
    scenes::duel::{commentary::Commentator, matches::Shown},
    shell::{prelude::*, scene::CANCEL},
};

pub fn show(mut screen: Screen, game: Shown) {
    let Some(kill) = game.instant_replay() else { return };
    screen.top_bar("instant replay", 44.0, |ui, actions| {
        let (names, attacker) = (Commentator::new(&game, ui.palette()).names, kill.victim.enemy());
        let title = match kill.fatal_shot {
            Some(shot) => format!("{}'s {} ship makes the kill", names[attacker], shot.action.card().name()),
            None => format!("{}'s last core falls", names[kill.victim]),
        };
        ui.label(RichText::new(icon::REWIND).font(icons_font(20.0)).color(ui.palette().warning));
        let word = RichText::new("REPLAY").font(bold(if ui.is_small() { 13.0 } else { 18.0 }));
        ui.label(word.extra_letter_spacing(2.0).color(ui.palette().warning));
        ui.at_right(|ui| {
            if ui.plain_button("Skip", ("Go on to the result", &CANCEL)).clicked() {
                actions.run(&CANCEL);
            }
            let title = RichText::new(title)
                .font(bold(if ui.is_small() { 13.0 } else { 20.0 }))
                .color(ui.palette().teams[attacker]);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(title).wrap()));
        });
    });
}
