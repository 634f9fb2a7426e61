//! What can be asked of the tools, and its keys.

use bevy::{input::keyboard::Key, prelude::*};

use super::hand::Hand;
use crate::{
    game::shell::{
        action::{Action, Shortcut::*},
        view::{PAN_DOWN, PAN_LEFT, PAN_RIGHT, PAN_UP},
    },
    life::{Cell, Shape, Turn},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
}

#[derive(Event)]
pub enum ToolCommand {
    Pick(Tool),
    /// Takes the Draw tool, with this state.
    PickState(u8),
    /// Takes a shape in hand, to be placed by clicking.
    PickUp(Shape),
    SelectAll,
    Turn(Turn),
    /// Moves what is in hand, or else the selection, by a cell.
    Nudge(Cell),
    /// Runs what is in hand, or else the selection, for one generation on its own.
    Advance,
    Delete,
    FillAtRandom,
}

pub static DRAW: Action = Action::new("Draw", &[Character("D")], |world| world.trigger(ToolCommand::Pick(Tool::Draw)));
pub static ERASE: Action =
    Action::new("Erase", &[Character("E")], |world| world.trigger(ToolCommand::Pick(Tool::Erase)));
pub static SELECT: Action =
    Action::new("Select and move", &[Character("S")], |world| world.trigger(ToolCommand::Pick(Tool::Select)));
pub static SELECT_ALL: Action =
    Action::new("Select all", &[Command("A")], |world| world.trigger(ToolCommand::SelectAll));
pub static ROTATE_LEFT: Action =
    Action::new("Rotate left", &[Character("<")], |world| world.trigger(ToolCommand::Turn(Turn::Anticlockwise)));
pub static ROTATE_RIGHT: Action =
    Action::new("Rotate right", &[Character(">")], |world| world.trigger(ToolCommand::Turn(Turn::Clockwise)));
pub static MIRROR: Action =
    Action::new("Flip left to right", &[Character("X")], |world| world.trigger(ToolCommand::Turn(Turn::LeftRight)));
pub static FLIP: Action =
    Action::new("Flip top to bottom", &[Character("Y")], |world| world.trigger(ToolCommand::Turn(Turn::TopBottom)));
pub static NUDGE_LEFT: Action =
    Action::new(NUDGE, &[Named(Key::ArrowLeft, "←")], |world| nudge(world, [-1, 0], &PAN_LEFT)).repeating();
pub static NUDGE_UP: Action =
    Action::new(NUDGE, &[Named(Key::ArrowUp, "↑")], |world| nudge(world, [0, -1], &PAN_UP)).repeating();
pub static NUDGE_DOWN: Action =
    Action::new(NUDGE, &[Named(Key::ArrowDown, "↓")], |world| nudge(world, [0, 1], &PAN_DOWN)).repeating();
pub static NUDGE_RIGHT: Action =
    Action::new(NUDGE, &[Named(Key::ArrowRight, "→")], |world| nudge(world, [1, 0], &PAN_RIGHT)).repeating();
pub static ADVANCE: Action =
    Action::new("Next phase", &[Character("P")], |world| world.trigger(ToolCommand::Advance)).repeating();
pub static DELETE: Action =
    Action::new("Clear the selection", &[Named(Key::Delete, "Del"), Named(Key::Backspace, "Backspace")], |world| {
        world.trigger(ToolCommand::Delete)
    });
pub static FILL: Action =
    Action::new("Fill at random", &[Character("R")], |world| world.trigger(ToolCommand::FillAtRandom));

/// Lists a scene's own keys, and after them those of the tools, with Undo and Redo.
macro_rules! with_editing_keys {
    ($($own:expr),*) => {{
        use $crate::game::shell::{editing::tools::*, scene::{REDO, UNDO}};
        &[
            $($own,)* &DRAW, &ERASE, &SELECT, &SELECT_ALL, &ROTATE_LEFT, &ROTATE_RIGHT, &MIRROR, &FLIP, &NUDGE_LEFT,
            &NUDGE_UP, &NUDGE_DOWN, &NUDGE_RIGHT, &ADVANCE, &DELETE, &FILL, &UNDO, &REDO,
        ]
    }};
}
pub(crate) use with_editing_keys;

const NUDGE: &str = "Nudge, or pan";

fn nudge(world: &mut World, way: [i64; 2], otherwise: &Action) {
    if world.resource::<Hand>().holds_cells() {
        world.trigger(ToolCommand::Nudge(way.into()));
    } else {
        otherwise.apply(world);
    }
}
