//! The bar over an instant replay, which says whose ship is being followed.

use bevy_egui::egui::{Label, RichText};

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
        ui.label(RichText::new("REPLAY").font(bold(18.0)).extra_letter_spacing(2.0).color(ui.palette().warning));
        ui.at_right(|ui| {
            if ui.plain_button("Skip", ("Go on to the result", &CANCEL)).clicked() {
                actions.run(&CANCEL);
            }
            let title = RichText::new(title).font(bold(20.0)).color(ui.palette().teams[attacker]);
            ui.add_sized(ui.available_size(), Label::new(title).truncate());
        });
    });
}
