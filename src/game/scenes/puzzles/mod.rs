//! Puzzles, and the editor that makes them. The two scenes share how a level is played back and drawn.

mod advice;
mod attempt;
mod controls;
pub mod editor;
mod export;
mod holding;
mod levels;
mod playback;
mod preview;
pub mod progress;
mod sound;
#[cfg(test)]
mod tests;
mod ui;
mod view;

use bevy::prelude::*;
use egui_phosphor::bold as icon;

use self::{
    controls::{CONFIRM, CURSOR_KEYS, FLIP, SNAP, TAKE, TAKE_BACK, TURN},
    export::COPY_LEVEL,
    levels::{NEXT_LEVEL, PREVIOUS_LEVEL},
    playback::RUN_OR_PLAN,
    ui::{goals::HINT, guide::SHOW_GUIDE, map::SHOW_MAP},
};
use crate::{
    files::Document,
    game::shell::scene::{Abilities, Description, MenuFace, MenuRow, REDO, Scene, UNDO},
};

pub const PUZZLES: Scene = Scene(&DESCRIPTION);

const SPEEDS: &[f64] = &[2.0, 5.0, 10.0, 20.0, 40.0, 60.0, 120.0, 250.0];
const FIRST_SPEED: f64 = 60.0;

static DESCRIPTION: Description = Description {
    name: "puzzles",
    title: "Puzzles",
    explanation: "Put pieces from your hand inside the marked zones, and run. From then on Conway's Life does \
                  everything, and must meet the goals by itself. Lines show where each moving thing will go, rings \
                  where it will react cleanly, and the shadow every cell that will live. A held piece snaps to dots, \
                  which are the reactions in your field guide. Use no more pieces than par for three stars.",
    menu: MenuFace {
        icon: icon::PUZZLE_PIECE,
        label: "Puzzles",
        tip: "Stop, turn and time gliders with a few small pieces. There is a new one each day too",
    },
    menu_row: MenuRow::Top,
    speeds: SPEEDS,
    first_speed: FIRST_SPEED,
    abilities: Abilities {
        steps_back: true,
        saves: true,
        films: true,
        links: true,
        starts_paused: true,
        ..Abilities::NONE
    },
    keys: (
        "Solving",
        &[
            &RUN_OR_PLAN,
            &TAKE[0],
            &TAKE[1],
            &TAKE[2],
            &TAKE[3],
            &TAKE[4],
            &TAKE[5],
            &CURSOR_KEYS[0],
            &CURSOR_KEYS[1],
            &CURSOR_KEYS[2],
            &CURSOR_KEYS[3],
            &CONFIRM,
            &TURN,
            &FLIP,
            &SNAP,
            &TAKE_BACK,
            &UNDO,
            &REDO,
            &HINT,
            &SHOW_GUIDE,
            &SHOW_MAP,
            &PREVIOUS_LEVEL,
            &NEXT_LEVEL,
            &COPY_LEVEL,
        ],
    ),
    pointer: &[("Move a piece", "Drag, or click twice"), ("Turn it, or take it back", "Right-click")],
    opens: |document| matches!(document, Document::Level(_)),
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    app.add_plugins((
        progress::plugin,
        playback::plugin,
        levels::plugin,
        controls::plugin,
        preview::plugin,
        export::plugin,
    ));
    app.add_plugins((advice::plugin, view::plugin, sound::plugin, ui::plugin));
}
