//! Puzzles, and the editor that makes them. The two scenes share how a level is played back and drawn.
//!
//! `actions` and `progress` import nothing else here, and `state` imports only those. `input`, `view`, `ui` and
//! `export` depend on the state and not on each other. `editor` builds on the state, the view and the panels.

mod actions;
mod advice;
pub mod editor;
mod export;
mod goal_style;
mod input;
pub mod progress;
mod sound;
pub mod state;
#[cfg(test)]
mod tests;
mod ui;
mod view;

use bevy::prelude::*;

use self::{
    actions::*,
    state::{FIRST_SPEED, SPEEDS},
};
use crate::{
    files::Document,
    game::shell::{
        prelude::*,
        scene::{REDO, UNDO},
    },
};

pub const PUZZLES: Scene = Scene(&DESCRIPTION);
pub const EDITOR: Scene = Scene(&editor::DESCRIPTION);

const BUTTON: MenuButton = MenuButton {
    icon: icon::PUZZLE_PIECE,
    label: "Puzzles",
    tip: "Stop, turn and time gliders with a few small pieces",
};
static GO_TO_PUZZLES: Action = Action::new(BUTTON.label, &[], |world| world.trigger(Go(PUZZLES)));

static DESCRIPTION: Description = Description {
    name: "puzzles",
    title: "Puzzles",
    explanation: "Put pieces from your hand inside the marked zones, and run. From then on Conway's Life does \
                  everything, and must meet the goals by itself. Lines show where each moving thing will go, rings \
                  where it will react cleanly, and the shadow every cell that will live. A held piece snaps to dots, \
                  which are the reactions in your field guide. Use no more pieces than par for three stars.",
    menu: BUTTON,
    in_main_menu: &[(BUTTON, &GO_TO_PUZZLES)],
    in_own_menu: &[
        (MenuButton { icon: icon::MAP_TRIFOLD, label: "All levels", tip: "Choose a level" }, &SHOW_MAP),
        advice::DAILY,
    ],
    speeds: SPEEDS,
    first_speed: FIRST_SPEED,
    abilities: Abilities {
        steps_back: true,
        saves: true,
        films: true,
        links: true,
        starts_paused: true,
        folds_transport: true,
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
    fingers: &[
        ("Place a piece", "Drag it from its card"),
        ("Or", "Tap it, then the board twice"),
        ("Move a piece", "Drag it"),
    ],
    opens: |document| matches!(document, Document::Level(_)),
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    app.add_plugins((progress::plugin, state::plugin, input::plugin, export::plugin));
    app.add_plugins((advice::plugin, view::plugin, sound::plugin, ui::plugin));
}
