//! What the user asks for. Keys, buttons and the pointer all feed one queue, so things happen in the order asked.
//!
//! An [`Action`] triggers an event, which the module that is responsible for it observes.

use bevy::{ecs::world::CommandQueue, input::keyboard::Key, prelude::*};

use crate::game::{
    platform::{IS_BROWSER, system},
    schedule::{Input, Keep, KeepStage, Listen},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>();
    app.add_systems(Listen, carry_out.in_set(Input::Actions));
    app.add_systems(Keep, carry_out.run_if(on_message::<AppExit>).in_set(KeepStage::Actions));
}

/// Something with a name and keys. One value drives the keys, the tooltips and the help.
pub struct Action {
    pub label: &'static str,
    pub shortcuts: &'static [Shortcut],
    /// Whether holding the key down repeats it.
    pub repeats: bool,
    effect: fn(&mut World),
}

#[derive(PartialEq)]
pub enum Shortcut {
    /// A key named by the character that it types, so that it works on any Latin layout and on the number pad.
    Character(&'static str),
    Named(Key, &'static str),
    Shifted(Key, &'static str),
    /// A character with Ctrl, or with Cmd on macOS.
    Command(&'static str),
    CommandShift(&'static str),
    /// A character with Ctrl or Cmd on a desktop, but with Shift in a browser, which keeps that chord for itself.
    Menu(&'static str),
    /// A key named by its position, for keys that fingers rest on. The name is the one on a QWERTY keyboard.
    Position(KeyCode, &'static str),
}

/// Returns the shortcuts on a desktop, and none in a browser, which keeps these keys for itself.
pub const fn on_desktop(shortcuts: &'static [Shortcut]) -> &'static [Shortcut] {
    if IS_BROWSER { &[] } else { shortcuts }
}

impl Action {
    pub const fn new(label: &'static str, shortcuts: &'static [Shortcut], effect: fn(&mut World)) -> Self {
        Self { label, shortcuts, repeats: false, effect }
    }

    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Carries the action out at once, without the queue. It is for one action that falls back on another.
    pub fn apply(&self, world: &mut World) {
        (self.effect)(world);
    }

    pub fn key_names(&self) -> impl Iterator<Item = String> {
        let command = if system::has_cmd_key() { "Cmd" } else { "Ctrl" };
        self.shortcuts.iter().map(move |shortcut| match shortcut {
            Shortcut::Character(name) | Shortcut::Named(_, name) | Shortcut::Position(_, name) => (*name).to_owned(),
            Shortcut::Shifted(_, name) => format!("Shift+{name}"),
            Shortcut::Menu(name) if IS_BROWSER => format!("Shift+{name}"),
            Shortcut::Command(name) | Shortcut::Menu(name) => format!("{command}+{name}"),
            Shortcut::CommandShift(name) => format!("{command}+Shift+{name}"),
        })
    }
}

/// The queue of actions. What a button adds is carried out as the next frame begins, so sprites and marks agree.
#[derive(Resource, Default)]
pub struct Actions {
    typed: CommandQueue,
    asked: CommandQueue,
}

impl Actions {
    pub fn run(&mut self, action: &Action) {
        self.asked.push(action.effect);
    }

    pub fn trigger<E: Event<Trigger<'static>: Default>>(&mut self, event: E) {
        self.asked.push(move |world: &mut World| world.trigger(event));
    }

    /// Queues an event for typed text. It runs before the click that ended the typing, whichever is drawn first.
    pub fn trigger_typed<E: Event<Trigger<'static>: Default>>(&mut self, event: E) {
        self.typed.push(move |world: &mut World| world.trigger(event));
    }

    pub fn is_empty(&self) -> bool {
        self.typed.is_empty() && self.asked.is_empty()
    }
}

fn carry_out(world: &mut World) {
    let Actions { mut typed, mut asked } = std::mem::take(&mut *world.resource_mut::<Actions>());
    typed.apply(world);
    asked.apply(world);
}
