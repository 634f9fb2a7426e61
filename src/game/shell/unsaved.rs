//! While anything cannot be saved, a sign says so. It leads to a card with the causes and what can be done.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{backup::EXPORT, overlay::CLOSE, prelude::*};
use crate::{
    game::platform::{IS_BROWSER, store::SAVING},
    text::{counted, sentence},
};

pub fn plugin(app: &mut App) {
    let sign = show_sign.after(UiOrder::Panels).before(UiOrder::Strips);
    app.add_systems(EguiPrimaryContextPass, sign).add_overlay(Overlay::SaveFailed, show_card);
}

const MOST_CAUSES_SHOWN: usize = 3;

/// Shows the sign. It takes its room from the board, so it appears and disappears only between strokes.
fn show_sign(mut screen: Screen, store: Res<Store>, mut is_shown: Local<bool>) {
    if !screen.context().input(|input| input.pointer.any_down() || input.pointer.any_released()) {
        *is_shown = !store.unsaved().is_empty();
    }
    if !*is_shown {
        return;
    }
    screen.bottom_bar("unsaved", 38.0, |ui, actions| {
        ui.problem("Changes are not saved");
        if ui.tool(icon::WARNING, "Why?", false, "See the cause, and what can be done").clicked() {
            actions.trigger(Show(Overlay::SaveFailed));
        }
    });
}

fn show_card(mut screen: Screen, store: Res<Store>) {
    screen.overlay("Changes are not saved", 520.0, |ui, actions| {
        explain(ui, &store);
        ui.row(|ui| {
            if offer_remedies(ui, actions, &store) {
                actions.trigger(Notice::news("Everything is saved.").about(SAVING));
                actions.run(&CLOSE);
            }
            if ui
                .plain_button("Give up these changes", "Stop trying to save them, so that they are lost as you quit")
                .clicked()
            {
                store.give_up_unsaved();
                actions.trigger(Notice::news("Those changes will not be saved.").about(SAVING));
                actions.run(&CLOSE);
            }
        });
    });
}

pub(super) fn explain(ui: &mut Ui, store: &Store) {
    let unsaved = store.unsaved();
    unsaved.iter().take(MOST_CAUSES_SHOWN).for_each(|(_, cause)| ui.problem(sentence(cause)));
    if let Some(more @ 1..) = unsaved.len().checked_sub(MOST_CAUSES_SHOWN) {
        ui.problem(format!("And {}.", counted(more as u64, "other file")));
    }
    ui.note(if IS_BROWSER {
        "These changes last until you close this tab. To make room, delete some of Your drawings in the Life scene. An export \
         has them too."
    } else {
        "These changes last until you quit. Put that right and try again, or export everything to another place."
    });
    ui.add_space(4.0);
}

/// Shows the buttons for trying again and exporting. Returns whether another try has just saved everything.
pub(super) fn offer_remedies(ui: &mut Ui, actions: &mut Actions, store: &Store) -> bool {
    let is_tried = ui.confirm("Try again", "Save the changes now", Some(())).is_some();
    ui.action(actions, icon::EXPORT, "Export everything", &EXPORT);
    let is_saved = is_tried && store.flush();
    if is_tried && !is_saved {
        actions.trigger(Notice::problem("Saving has failed again").about(SAVING));
    }
    is_saved
}
