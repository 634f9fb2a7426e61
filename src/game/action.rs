//! The commands that keys and buttons both send. Each module obeys those that concern what it owns.

use bevy::prelude::*;

use super::{
    Frame,
    scene::{Navigator, Overlay, Scene},
};
use crate::{duel::Side, life::Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(Update, navigate.in_set(Frame::Commands));
}

pub type Actions<'w> = MessageWriter<'w, Action>;

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Scene),
    Show(Overlay),
    /// Drop whatever the scene is in the middle of.
    Cancel,
    Quit,
    FullScreen,
    Screenshot,
    Open,
    Save,

    Run,
    Stop,
    RunOrStop,
    Step,
    StepBack,
    Reset,
    Faster,
    Slower,

    ZoomIn,
    ZoomOut,
    Fit,
    /// Cells to the right and down, by sign.
    Pan(i8, i8),

    Watch,
    Play,
    Lesson,
    Control(Side, Control),

    Pick(Tool),
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    FillAtRandom,
    Turn(Turn),
    Identify,
}

/// What a person can do in a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Up,
    Down,
    Flip,
    Fire,
    Block,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
}

/// A run condition: whether an action has been sent since the last look.
pub fn on_action(wanted: Action) -> impl FnMut(MessageReader<Action>) -> bool {
    move |mut actions| actions.read().filter(|&&action| action == wanted).count() > 0
}

fn navigate(mut actions: MessageReader<Action>, mut navigator: Navigator, mut exit: MessageWriter<AppExit>) {
    for action in actions.read() {
        match *action {
            Action::Go(scene) => navigator.go(scene),
            Action::Show(overlay) => navigator.show(overlay),
            Action::Quit => {
                exit.write(AppExit::Success);
            }
            _ => {}
        }
    }
}
