//! The card that is open over the scene, which stands still meanwhile.

use bevy::{ecs::system::ScheduleSystem, input::keyboard::Key, prelude::*};
use bevy_egui::EguiPrimaryContextPass;

use super::action::{
    Action,
    Shortcut::{self, *},
};
use crate::game::{platform::IS_BROWSER, schedule::UiOrder};

pub fn plugin(app: &mut App) {
    app.init_state::<Overlay>().add_observer(show);
}

/// Which card is open. The module that draws a card registers it with [`AddOverlay::add_overlay`].
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr)]
pub enum Overlay {
    #[default]
    None,
    Automata,
    Campaign,
    Challenge,
    Collection,
    ConfirmQuit,
    ConfirmRestart,
    ConfirmStopHosting,
    DesignVersions,
    #[cfg(target_family = "wasm")]
    DownloadFormat,
    FieldGuide,
    #[cfg(not(target_family = "wasm"))]
    FileDialog,
    FinishingSave,
    Fleet,
    #[cfg(not(target_family = "wasm"))]
    Folder,
    Friend,
    Help,
    LevelMap,
    MatchSetup,
    Menu,
    NewDesign,
    OldLadder,
    PatternComments,
    Plot,
    RandomSoup,
    RecentMatches,
    Room,
    SaveFailed,
    SaveGif,
    Search,
    Settings,
    TestOpponents,
    Today,
    #[cfg(not(target_family = "wasm"))]
    TypedPath,
    YourArenas,
    YourDesigns,
    YourDrawings,
    YourLevels,
    YourSearches,
}

#[derive(Event)]
pub struct Show(pub Overlay);

pub static CLOSE: Action =
    Action::new("Close", &[Named(Key::Escape, "Esc")], |world| world.trigger(Show(Overlay::None)));

pub static MENU: Action =
    Action::new("Cancel, or the menu", &[Named(Key::Escape, "Esc")], |world| world.trigger(Show(Overlay::Menu)));

const HELP_KEYS: &[Shortcut] = if IS_BROWSER {
    &[Character("H"), Character("?")]
} else {
    &[Character("H"), Named(Key::F1, "F1"), Character("?")]
};

pub static HELP: Action = Action::new("Help", HELP_KEYS, |world| {
    let is_open = **world.resource::<State<Overlay>>() == Overlay::Help;
    world.trigger(Show(if is_open { Overlay::None } else { Overlay::Help }));
});

pub trait AddOverlay {
    /// Adds `card` as the system that draws an overlay while it is open.
    fn add_overlay<M>(&mut self, overlay: Overlay, card: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
}

impl AddOverlay for App {
    fn add_overlay<M>(&mut self, overlay: Overlay, card: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        // Only one card is ever open, so the order of these systems cannot matter.
        let card = card.run_if(in_state(overlay)).in_set(UiOrder::Overlay).ambiguous_with(UiOrder::Overlay);
        self.add_systems(EguiPrimaryContextPass, card)
    }
}

fn show(wanted: On<Show>, mut next: ResMut<NextState<Overlay>>) {
    NextState::set_if_neq(&mut next, wanted.0);
}
