//! The one table of keys, which drives the input, the tooltips and the help.

use bevy::input::keyboard::{Key, KeyCode};

use crate::{
    duel::Side::{self, Left, Right},
    game::{
        action::{Action, Control, Tool},
        scene::{Overlay, Scene},
    },
    life::Turn,
};
use Trigger::{Character, Command, CommandShift, Named, Position};

pub const WIDGET_KEYS: [Key; 6] =
    [Key::Space, Key::Enter, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];

pub enum Trigger {
    /// By what it types, so that it works on any layout and on the number pad.
    Character(&'static str),
    Named(Key, &'static str),
    /// With Ctrl, or Cmd on macOS.
    Command(&'static str),
    CommandShift(&'static str),
    /// By where it is, for keys that fingers rest on. The name is the one on a QWERTY keyboard.
    Position(KeyCode, &'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    Boards,
    /// The scenes that can go back in time and be saved.
    DuelAndLife,
    /// The scenes that can be filmed.
    NotTraffic,
    Playing,
    Life,
}

impl Scope {
    pub fn includes(self, scene: Scene) -> bool {
        match self {
            Scope::Everywhere => true,
            Scope::Boards => scene != Scene::Title,
            Scope::DuelAndLife => matches!(scene, Scene::Duel | Scene::Life),
            Scope::NotTraffic => !matches!(scene, Scene::Title | Scene::Traffic),
            Scope::Playing => scene == Scene::Duel,
            Scope::Life => scene == Scene::Life,
        }
    }
}

pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    pub scope: Scope,
    pub triggers: &'static [Trigger],
    /// Whether holding the key down repeats it.
    pub repeats: bool,
}

impl Binding {
    pub fn of(action: Action) -> Option<&'static Binding> {
        let action = if matches!(action, Action::Run | Action::Stop) { Action::RunOrStop } else { action };
        BINDINGS.iter().find(|binding| binding.action == action)
    }

    pub fn key_names(&self) -> impl Iterator<Item = String> {
        let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        self.triggers.iter().map(move |trigger| match trigger {
            Character(name) | Named(_, name) | Position(_, name) => (*name).to_owned(),
            Command(name) => format!("{command}+{name}"),
            CommandShift(name) => format!("{command}+Shift+{name}"),
        })
    }

    const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }
}

const fn bind(scope: Scope, action: Action, label: &'static str, triggers: &'static [Trigger]) -> Binding {
    Binding { action, label, scope, triggers, repeats: false }
}

const fn control(side: Side, control: Control, label: &'static str, triggers: &'static [Trigger]) -> Binding {
    bind(Scope::Playing, Action::Control(side, control), label, triggers)
}

/// The first match wins, so a player's keys come first.
pub static BINDINGS: &[Binding] = &[
    control(Left, Control::Up, "Aim up", &[Position(KeyCode::KeyW, "W")]).repeating(),
    control(Left, Control::Down, "Aim down", &[Position(KeyCode::KeyS, "S")]).repeating(),
    control(Left, Control::Fire, "Fire, or cancel the shot", &[Position(KeyCode::KeyD, "D")]),
    control(Left, Control::Flip, "Flip the ship", &[Position(KeyCode::KeyA, "A")]),
    control(Left, Control::Block, "Block on the aimed row", &[Position(KeyCode::KeyE, "E")]),
    control(Right, Control::Up, "Aim up", &[Position(KeyCode::KeyI, "I")]).repeating(),
    control(Right, Control::Down, "Aim down", &[Position(KeyCode::KeyK, "K")]).repeating(),
    control(Right, Control::Fire, "Fire, or cancel the shot", &[Position(KeyCode::KeyJ, "J")]),
    control(Right, Control::Flip, "Flip the ship", &[Position(KeyCode::KeyL, "L")]),
    control(Right, Control::Block, "Block on the aimed row", &[Position(KeyCode::KeyU, "U")]),
    bind(Scope::Boards, Action::RunOrStop, "Run or pause", &[Named(Key::Space, "Space"), Named(Key::Enter, "Enter")]),
    bind(Scope::Boards, Action::Step, "One step on", &[Character("N")]).repeating(),
    bind(Scope::DuelAndLife, Action::StepBack, "One step back", &[Character("B")]).repeating(),
    bind(Scope::Boards, Action::Faster, "Faster", &[Character("+"), Character("=")]).repeating(),
    bind(Scope::Boards, Action::Slower, "Slower", &[Character("-")]).repeating(),
    bind(Scope::Boards, Action::Reset, "Reset", &[Command("R")]),
    bind(Scope::Boards, Action::ZoomIn, "Zoom in", &[Character("]")]).repeating(),
    bind(Scope::Boards, Action::ZoomOut, "Zoom out", &[Character("[")]).repeating(),
    bind(Scope::Boards, Action::Fit, "Fit to the window", &[Character("F")]),
    bind(Scope::Boards, Action::Pan(-1, 0), "Pan", &[Named(Key::ArrowLeft, "←")]).repeating(),
    bind(Scope::Boards, Action::Pan(0, -1), "Pan", &[Named(Key::ArrowUp, "↑")]).repeating(),
    bind(Scope::Boards, Action::Pan(0, 1), "Pan", &[Named(Key::ArrowDown, "↓")]).repeating(),
    bind(Scope::Boards, Action::Pan(1, 0), "Pan", &[Named(Key::ArrowRight, "→")]).repeating(),
    bind(Scope::Everywhere, Action::Show(Overlay::Menu), "Cancel, or the menu", &[Named(Key::Escape, "Esc")]),
    bind(
        Scope::Everywhere,
        Action::Show(Overlay::Help),
        "Help",
        &[Character("H"), Named(Key::F1, "F1"), Character("?")],
    ),
    bind(Scope::Everywhere, Action::Open, "Open a file", &[Command("O")]),
    bind(Scope::DuelAndLife, Action::Save, "Save", &[Command("S")]),
    bind(Scope::NotTraffic, Action::Show(Overlay::Film), "Save a GIF", &[Command("G")]),
    bind(Scope::Everywhere, Action::Screenshot, "Save a screenshot", &[Named(Key::F12, "F12")]),
    bind(Scope::Everywhere, Action::FullScreen, "Full screen", &[Named(Key::F11, "F11")]),
    bind(Scope::Everywhere, Action::Quit, "Close the game", &[Command("Q")]),
    bind(Scope::Life, Action::Pick(Tool::Draw), "Draw", &[Character("D")]),
    bind(Scope::Life, Action::Pick(Tool::Erase), "Erase", &[Character("E")]),
    bind(Scope::Life, Action::Pick(Tool::Select), "Select and move", &[Character("S")]),
    bind(Scope::Life, Action::SelectAll, "Select all", &[Command("A")]),
    bind(Scope::Life, Action::Turn(Turn::Anticlockwise), "Rotate left", &[Character("<")]),
    bind(Scope::Life, Action::Turn(Turn::Clockwise), "Rotate right", &[Character(">")]),
    bind(Scope::Life, Action::Turn(Turn::LeftRight), "Flip left to right", &[Character("X")]),
    bind(Scope::Life, Action::Turn(Turn::TopBottom), "Flip top to bottom", &[Character("Y")]),
    bind(Scope::Life, Action::Cut, "Cut", &[Command("X")]),
    bind(Scope::Life, Action::Copy, "Copy", &[Command("C")]),
    bind(Scope::Life, Action::Paste, "Paste", &[Command("V")]),
    bind(
        Scope::Life,
        Action::Delete,
        "Clear the selection",
        &[Named(Key::Delete, "Del"), Named(Key::Backspace, "Backspace")],
    ),
    bind(Scope::Life, Action::FillAtRandom, "Fill at random", &[Character("R")]),
    bind(Scope::Life, Action::Identify, "Identify", &[Character("I")]),
    bind(Scope::Life, Action::Undo, "Undo", &[Command("Z")]).repeating(),
    bind(Scope::Life, Action::Redo, "Redo", &[CommandShift("Z")]).repeating(),
];
