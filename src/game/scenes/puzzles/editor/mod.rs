//! The level editor: Life's drawing tools, on a board with zones, goals and a hand.

mod commands;
pub mod drafts;
mod panel;
mod toolbar;
mod view;

use bevy::prelude::*;

use super::{
    EDITOR,
    actions::{COPY_LEVEL, RUN_OR_PLAN},
    state::{FIRST_SPEED, LevelEditor, SPEEDS},
};
use crate::game::shell::{
    editing::{add_tools, tools::with_editing_keys},
    prelude::*,
};

pub(super) static DESCRIPTION: Description = Description {
    name: "editor",
    title: "The level editor",
    explanation: "Draw or place what is on the board at the start. Select an area to make it a zone, where pieces may \
                  go, or a goal. Fill the hand. Then solve the level once: that proves it, sets its par, and lets you \
                  save it or copy it for a friend.",
    menu: MenuButton { icon: icon::WRENCH, label: "Level editor", tip: "Make a puzzle of your own" },
    speeds: SPEEDS,
    first_speed: FIRST_SPEED,
    abilities: Abilities {
        steps_back: true,
        saves: true,
        links: true,
        pastes_patterns: true,
        points_with_keys: true,
        starts_paused: true,
        folds_transport: true,
        ..Abilities::NONE
    },
    keys: ("Editing", with_editing_keys![&RUN_OR_PLAN, &COPY_LEVEL]),
    pointer: &[("Use the tool", "Drag"), ("Erase", "Right drag")],
    fingers: &[("Use the tool", "One finger")],
    plugin,
    ..Description::PLAIN
};

fn plugin(app: &mut App) {
    add_tools::<LevelEditor>(app, EDITOR);
    app.add_plugins((commands::plugin, drafts::plugin, panel::plugin, toolbar::plugin, view::plugin));
}
