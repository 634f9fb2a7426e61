//! What the player can ask for, as events and the actions that trigger them. Keys and panels both use these.

use bevy::{input::keyboard::Key, prelude::*};

use crate::{
    game::shell::{action::Shortcut::*, prelude::*},
    life::Cell,
    puzzle::level::{Aim, Level},
};

#[derive(Event, Clone, Copy)]
pub enum PieceCommand {
    /// Takes the piece on the hand's card with this index.
    Take(usize),
    MoveCursor(Cell),
    /// Puts down or picks up a piece, or presses the main button of the card after a win.
    Confirm,
    Turn,
    Flip,
    SwitchSnapping,
    TakeBack,
}

const TAKING: &str = "Take a piece";
const MOVING: &str = "Move it";

pub static TAKE: [Action; 6] = [
    Action::new(TAKING, &[Position(KeyCode::Digit1, "1")], |world| world.trigger(PieceCommand::Take(0))),
    Action::new(TAKING, &[Position(KeyCode::Digit2, "2")], |world| world.trigger(PieceCommand::Take(1))),
    Action::new(TAKING, &[Position(KeyCode::Digit3, "3")], |world| world.trigger(PieceCommand::Take(2))),
    Action::new(TAKING, &[Position(KeyCode::Digit4, "4")], |world| world.trigger(PieceCommand::Take(3))),
    Action::new(TAKING, &[Character("5")], |world| world.trigger(PieceCommand::Take(4))),
    Action::new(TAKING, &[Character("6")], |world| world.trigger(PieceCommand::Take(5))),
];
pub static CURSOR_KEYS: [Action; 4] = [
    Action::new(MOVING, &[Named(Key::ArrowLeft, "←")], |world| nudge(world, -1, 0)).repeating(),
    Action::new(MOVING, &[Named(Key::ArrowUp, "↑")], |world| nudge(world, 0, -1)).repeating(),
    Action::new(MOVING, &[Named(Key::ArrowDown, "↓")], |world| nudge(world, 0, 1)).repeating(),
    Action::new(MOVING, &[Named(Key::ArrowRight, "→")], |world| nudge(world, 1, 0)).repeating(),
];
pub static CONFIRM: Action =
    Action::new("Put down or pick up", &[Named(Key::Enter, "Enter")], |world| world.trigger(PieceCommand::Confirm));
pub static TURN: Action = Action::new("Turn", &[Character("R")], |world| world.trigger(PieceCommand::Turn));
pub static FLIP: Action = Action::new("Flip", &[Character("X")], |world| world.trigger(PieceCommand::Flip));
pub static SNAP: Action =
    Action::new("Snap, or place freely", &[Character("S")], |world| world.trigger(PieceCommand::SwitchSnapping));
pub static TAKE_BACK: Action =
    Action::new("Take back", &[Named(Key::Delete, "Del"), Named(Key::Backspace, "Backspace")], |world| {
        world.trigger(PieceCommand::TakeBack)
    });

fn nudge(world: &mut World, x: i64, y: i64) {
    world.trigger(PieceCommand::MoveCursor(Cell::new(x, y)));
}

#[derive(Event, Clone, Copy)]
pub enum PlaybackCommand {
    /// Stops at generation 0, where pieces can be placed.
    Plan,
    RunOrPlan,
    Seek(u32),
}

pub static RUN_OR_PLAN: Action = Action::new("Run, or back to planning", &[Named(Key::Space, "Space")], |world| {
    world.trigger(PlaybackCommand::RunOrPlan)
});

#[derive(Event)]
pub struct OpenLevel(pub Level);

#[derive(Event)]
pub struct OpenDaily;

/// Moves this many levels through the campaign. From a level outside it, or past either end, the map opens instead.
#[derive(Event)]
pub struct MoveInCampaign(pub isize);

pub static PREVIOUS_LEVEL: Action =
    Action::new("The level before", &[Named(Key::PageUp, "PgUp")], |world| world.trigger(MoveInCampaign(-1)));
pub static NEXT_LEVEL: Action =
    Action::new("Skip to the next level", &[Named(Key::PageDown, "PgDn")], |world| world.trigger(MoveInCampaign(1)));
pub static SHOW_MAP: Action =
    Action::new("All levels", &[Character("L")], |world| world.trigger(Show(Overlay::LevelMap)));
pub static SHOW_GUIDE: Action =
    Action::new("The field guide", &[Character("G")], |world| world.trigger(Show(Overlay::FieldGuide)));

#[derive(Event)]
pub struct SwitchHint;

pub static HINT: Action = Action::new("A hint", &[Character("I")], |world| world.trigger(SwitchHint));

#[derive(Event)]
pub struct CopyLevel;

pub static COPY_LEVEL: Action = Action::new("Copy the level", &[Command("C")], |world| world.trigger(CopyLevel));

/// Opens a copy of a level in the editor.
#[derive(Event)]
pub struct EditLevel(pub Level);

pub static NEW_LEVEL: Action = Action::new("Start a new level", &[], |world| world.trigger(EditLevel(Level::blank())));

/// Makes the selection a goal with this aim or, with `None`, a zone.
#[derive(Event)]
pub struct MarkSelection(pub Option<Aim>);

#[derive(Event)]
pub struct PlayDraft;
