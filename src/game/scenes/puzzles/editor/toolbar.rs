//! The strips over the editor's board: the drawing tools, and the things that levels are made of.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::EDITOR;
use crate::{
    game::{
        scenes::puzzles::{
            actions::{COPY_LEVEL, NEW_LEVEL, PlayDraft},
            state::LevelEditor,
            ui::tray::name_of,
        },
        shell::{editing::view::editor_bars, gallery::GalleryItem, links::share_button, prelude::*, scene::SAVE},
    },
    life::Shape,
    pattern::library,
    puzzle::level::{Level, limits::PIECES},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(EDITOR).in_set(UiOrder::Header));
}

/// The patterns that can be placed, each with its name in a level and its name in the library.
const PATTERNS: [(&str, &str); 3] = [("Core", "Beacon"), ("Rock", "Beehive"), ("Gun", "Gosper glider gun")];

fn show(mut screen: Screen, hand: Res<Hand>, editor: Res<LevelEditor>) {
    let pieces = PIECES.map(|piece| (name_of(piece), piece.at(default()).cells().collect::<Shape>()));
    let patterns = PATTERNS.map(|(name, entry)| (name.to_owned(), library::named(entry).shape.clone()));
    let stamps: Vec<_> = pieces.into_iter().chain(patterns).collect();
    let tip = "Play the level. Once you have solved it, it can be saved";
    let is_played =
        editor_bars(&mut screen, &hand, [editor.can_undo(), editor.can_redo()], &stamps, tip, |ui, actions| {
            share_button(ui, actions, "");
            ui.action(actions, icon::COPY, "Copy", &COPY_LEVEL);
            ui.action(actions, icon::FLOPPY_DISK, "Save", &SAVE);
            if ui.icon_button(icon::STACK, Level::TITLE).clicked() {
                actions.trigger(Show(Level::CARD));
            }
            ui.action(actions, icon::FILE_PLUS, "New", &NEW_LEVEL);
        });
    if is_played {
        screen.actions().trigger(PlayDraft);
    }
}
