//! Linux, Windows and macOS.

mod clipboard;
#[cfg(windows)]
mod console;
pub mod dialogs;
pub mod folders;
pub mod host;
mod icon;
pub mod location;
mod mixer;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(test)]
pub mod recorder;
mod signals;
pub mod threads;
mod window;
mod window_size;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::window::NoWindow;
use self::{folders::Folders, host::Host, mixer::Mixer};
use super::{speaker::Speaker, store::Store};

pub fn plugin(app: &mut App) {
    app.add_plugins((clipboard::plugin, window::plugin, window_size::plugin));
}

/// Adds Bevy's own plugins, and all that only a real window has.
pub fn open(app: &mut App) -> Result<(), NoWindow> {
    window::open(app)?;
    #[cfg(windows)]
    console::close_if_unshared();
    signals::listen(app);
    app.insert_resource(Host::detect()).add_plugins(icon::plugin);
    Ok(())
}

pub fn store() -> Option<Store> {
    Folders::of_user().map(Store::new)
}

#[cfg(target_os = "linux")]
pub fn speaker() -> Option<Speaker> {
    let is_live = Arc::default();
    Mixer::<pulse::Pulse>::new(Arc::clone(&is_live), is_live).map(Speaker::new)
}

/// kira follows the default device by itself, as that comes and goes.
#[cfg(not(target_os = "linux"))]
pub fn speaker() -> Option<Speaker> {
    Mixer::<kira::DefaultBackend>::new(default(), Arc::new(true.into())).map(Speaker::new)
}

/// What a link begins with. A link from a build that knows of no site can still be pasted into any copy of the game.
pub fn address() -> String {
    option_env!("BEACONFALL_SITE").unwrap_or("beaconfall").to_owned()
}

pub fn has_cmd_key() -> bool {
    cfg!(target_os = "macos")
}
