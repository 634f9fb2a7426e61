//! What the user asks for. Keys, buttons and the pointer all feed one queue, so things happen in the order asked.
//!
//! An [`Action`] triggers an event, which the module that owns the matter observes.

use bevy::{ecs::world::CommandQueue, input::keyboard::Key, prelude::*};

use crate::game::{
    platform::{IS_BROWSER, system},
    schedule::{Ending, Input, Keep, Listen},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>();
    app.add_systems(Listen, carry_out.in_set(Input::Actions));
    app.add_systems(Keep, carry_out.run_if(on_message::<AppExit>).in_set(Ending::Actions));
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
    /// By what it types, so that it works on any Latin layout and on the number pad.
    Character(&'static str),
    Named(Key, &'static str),
    Shifted(Key, &'static str),
    /// With Ctrl, or Cmd on macOS.
    Command(&'static str),
    CommandShift(&'static str),
    /// The same as `Command` on a desktop. A browser has its own use for that key, so there it is with Shift.
    Menu(&'static str),
    /// By where it is, for keys that fingers rest on. The name is the one on a QWERTY keyboard.
    Position(KeyCode, &'static str),
}

/// For keys that a browser keeps for itself.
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

    /// For an action that stands in for this one.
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

/// The queue. What a button adds is carried out as the next frame begins, so sprites and marks move together.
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

    /// For what was typed into a field. It goes before the click that ended the typing, whichever is drawn first.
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
