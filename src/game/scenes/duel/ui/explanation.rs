//! The bar that says why the core fell. It takes its room from the board, and so covers none of it.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText};

use crate::game::{
    scenes::duel::{
        commands::MatchCommand,
        commentary::Commentator,
        matches::{Phase, Shown},
    },
    shell::{prelude::*, scene::CANCEL},
};

pub fn show(mut screen: Screen, game: Shown, mut was_over: Local<bool>) {
    let Some(downfall) = game.downfall() else { return };
    let is_over = game.phase() == Phase::Over;
    screen.top_bar("explanation", 62.0, |ui, actions| {
        ui.label(RichText::new("Why it\nfell").font(bold(14.0)).color(ui.palette().warning));
        ui.add_space(10.0);
        ui.at_right(|ui| {
            let done = ui.plain_button("Done", ("Stop explaining", &CANCEL));
            if done.clicked() {
                actions.run(&CANCEL);
            }
            // Until the end, Space and Enter pause the replay.
            if !std::mem::replace(&mut *was_over, is_over) && is_over {
                done.request_focus();
            }
            if ui.plain_button("Again", "Replay the last stretch").clicked() {
                actions.trigger(MatchCommand::Explain);
            }
            let reason = Commentator::new(&game, ui.palette()).downfall(downfall);
            let text = RichText::new(format!("{reason} Cells that lead to the hit are lit.")).font(regular(14.5));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).wrap()));
        });
    });
}
