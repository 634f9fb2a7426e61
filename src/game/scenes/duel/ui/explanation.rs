//! The bar that says why the core fell. It takes its room from the board, and so covers none of it.

use bevy::prelude::*;
use bevy_egui::egui::RichText;

use super::message::message_bar;
use crate::game::{
    scenes::duel::{
        commands::MatchCommand,
        commentary::Commentator,
        matches::{Phase, Shown},
    },
    shell::{prelude::*, scene::CANCEL},
};

pub fn show(mut screen: Screen, game: Shown, view: Res<View>, mut was_over: Local<bool>) {
    let Some(downfall) = game.downfall() else { return };
    let is_over = game.phase() == Phase::Over;
    let (context, title) = (screen.context(), if screen.context().is_small() { "Why it fell" } else { "Why it\nfell" });
    let text = format!(
        "{} Cells that lead to the hit are lit.",
        Commentator::new(&game, context.palette()).downfall(downfall, view.turn())
    );
    message_bar(&mut screen, RichText::new(title).color(context.palette().warning), &text, |ui, actions| {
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
    });
}
