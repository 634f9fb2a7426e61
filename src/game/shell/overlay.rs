//! The card that is open over the scene, which stands still meanwhile.

use bevy::{ecs::system::ScheduleSystem, input::keyboard::Key, prelude::*};
use bevy_egui::EguiPrimaryContextPass;

use super::action::{
    Action,
    Shortcut::{self, *},
};
use crate::game::{platform::IS_BROWSER, schedule::Layout};

pub fn plugin(app: &mut App) {
    app.init_state::<Overlay>().add_observer(show);
}

/// Whoever owns a card names it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Overlay(pub &'static str);

impl Overlay {
    pub const NONE: Overlay = Overlay("nothing");
}

impl Default for Overlay {
    fn default() -> Self {
        Self::NONE
    }
}

#[derive(Event)]
pub struct Show(pub Overlay);

pub static CLOSE: Action =
    Action::new("Close", &[Named(Key::Escape, "Esc")], |world| world.trigger(Show(Overlay::NONE)));

pub const GAME_MENU: Overlay = Overlay("menu");
pub const HELP_CARD: Overlay = Overlay("help");

pub static MENU: Action =
    Action::new("Cancel, or the menu", &[Named(Key::Escape, "Esc")], |world| world.trigger(Show(GAME_MENU)));

const HELP_KEYS: &[Shortcut] = if IS_BROWSER {
    &[Character("H"), Character("?")]
} else {
    &[Character("H"), Named(Key::F1, "F1"), Character("?")]
};

pub static HELP: Action = Action::new("Help", HELP_KEYS, |world| {
    let is_open = **world.resource::<State<Overlay>>() == HELP_CARD;
    world.trigger(Show(if is_open { Overlay::NONE } else { HELP_CARD }));
});

pub trait AddOverlay {
    /// `card` draws it while it is open.
    fn add_overlay<M>(&mut self, overlay: Overlay, card: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
}

impl AddOverlay for App {
    fn add_overlay<M>(&mut self, overlay: Overlay, card: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        // Only one is ever open, so their order cannot matter.
        let card = card.run_if(in_state(overlay)).in_set(Layout::Overlay).ambiguous_with(Layout::Overlay);
        self.add_systems(EguiPrimaryContextPass, card)
    }
}

fn show(wanted: On<Show>, mut next: ResMut<NextState<Overlay>>) {
    NextState::set_if_neq(&mut next, wanted.0);
}
