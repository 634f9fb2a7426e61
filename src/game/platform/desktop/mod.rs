//! Linux, Windows and macOS.

mod clipboard;
#[cfg(windows)]
mod console;
#[cfg(not(target_os = "linux"))]
mod default_device;
pub mod dialogs;
pub mod folders;
pub mod host;
pub mod hosting;
mod icon;
pub mod location;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse;
mod reconnecting;
#[cfg(test)]
pub mod recorder;
mod screen_reader;
mod signals;
pub mod threads;
mod window;
mod window_size;
#[cfg(target_os = "linux")]
mod xwayland;

use std::time::Duration;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};

pub use self::window::NoWindow;
use self::{folders::Folders, host::Host, mixer::Mixer, reconnecting::Reconnecting};
use super::{Back, speaker::Speaker, store::Store};
use crate::{
    game::schedule::{Input, Listen},
    room::{Dial, ServerAddress},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((clipboard::plugin, screen_reader::plugin, window::plugin, window_size::plugin));
    let go_back = |mut commands: Commands| commands.trigger(Back);
    app.add_systems(Listen, go_back.run_if(input_just_pressed(MouseButton::Back)).in_set(Input::Requests));
}

/// Adds Bevy's own plugins, and all that only a real window has.
pub fn open(app: &mut App) -> Result<(), NoWindow> {
    #[cfg(target_os = "linux")]
    xwayland::prefer();
    window::open(app)?;
    #[cfg(windows)]
    console::close_if_unshared();
    signals::listen(app);
    app.insert_resource(super::InstalledRules(crate::files::rule_folders::RuleFolders::of_user()));
    app.insert_resource(Host::detect()).add_plugins(icon::plugin);
    Ok(())
}

pub fn store() -> Option<Store> {
    Folders::of_user().map(Store::new)
}

pub fn speaker() -> Option<Speaker> {
    #[cfg(not(target_os = "linux"))]
    use default_device::play;
    #[cfg(target_os = "linux")]
    use pulse::play;
    let backend = Reconnecting { play, retry: Duration::from_secs(2), is_live: default() };
    Mixer::<Reconnecting>::new(backend.clone(), backend.is_live).map(Speaker::new)
}

/// Returns the start of a link. If the build names no site, its links can still be pasted into the game.
pub fn address() -> String {
    option_env!("BEACONFALL_SITE").unwrap_or("beaconfall").to_owned()
}

pub fn has_cmd_key() -> bool {
    cfg!(target_os = "macos")
}

/// A window is always drawn at its full size.
pub fn enlargement() -> f32 {
    1.0
}

/// A window has no history to keep in step.
pub fn note_place(_scene: &str, _card: &str, _depth: u32) {}

pub fn dial(world: &World) -> Dial {
    (world.resource::<Host>().dial)()
}

/// A desktop may use whichever server its user names.
pub fn only_server() -> Option<ServerAddress> {
    None
}

/// A window is never reloaded.
pub fn note_seat(_ticket: Option<&str>) {}

pub fn seat_before_reload() -> Option<String> {
    None
}

/// A desktop's screen reader finds what to say in the accessibility tree.
pub fn announce(_text: &str) {}
