//! Opening and saving the user's files. How a file is chosen depends on the platform.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
pub mod save_as;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use self::browser::plugin;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop::plugin;
use super::action::{Action, Shortcut};

pub static OPEN: Action = Action::new("Open a file", &[Shortcut::Menu("O")], |world| world.trigger(OpenFile));

#[derive(Event)]
struct OpenFile;
