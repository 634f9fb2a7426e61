//! The strips over the editor's board: the drawing tools, and the things that terrain is made of.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    ARENA_EDITOR,
    commands::{EditArena, TryArena},
    state::ArenaEditor,
};
use crate::{
    campaign::Scenario,
    game::shell::{editing::view::editor_bars, gallery::GalleryItem, links::share_button, prelude::*, scene::SAVE},
    pattern::library,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(ARENA_EDITOR).in_set(UiOrder::Header));
}

/// Each has its name here, and its name in the library.
const STAMPS: [(&str, &str); 7] = [
    ("Rock", "Beehive"),
    ("Pond", "Pond"),
    ("Eater", "Eater"),
    ("Pulsar", "Pulsar"),
    ("Shuttle", "Queen bee shuttle"),
    ("Gun", "Gosper glider gun"),
    ("Slow gun", "Simkin glider gun"),
];

fn show(mut screen: Screen, hand: Res<Hand>, editor: Res<ArenaEditor>) {
    let stamps = STAMPS.map(|(name, entry)| (name.to_owned(), library::named(entry).shape.clone()));
    let tip = "Fight the opponent in this arena";
    let is_played = editor_bars(&mut screen, &hand, editor.can_undo_and_redo(), &stamps, tip, |ui, actions| {
        share_button(ui, actions, "Link");
        ui.action(actions, icon::FLOPPY_DISK, "Save", &SAVE);
        if ui.icon_button(icon::STACK, Scenario::TITLE).clicked() {
            actions.trigger(Show(Scenario::CARD));
        }
        if ui.tool(icon::FILE_PLUS, "New", false, "Begin an empty arena").clicked() {
            actions.trigger(EditArena(Scenario::blank()));
        }
    });
    if is_played {
        screen.actions().trigger(TryArena::Play);
    }
}
