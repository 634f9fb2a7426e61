//! The computer that the game runs on: its window, storage, files, clipboard, speaker and threads.
//!
//! `desktop` and `browser` offer the same items, and `system` is whichever this build is for.

pub mod backup_list;
#[cfg(target_family = "wasm")]
pub mod browser;
pub mod clipboard;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
pub mod jobs;
pub mod kept;
pub mod notice;
pub mod shelf;
pub mod speaker;
pub mod storage;
pub mod store;
pub mod transfer;
pub mod window;
mod writer;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use self::browser as system;
#[cfg(not(target_family = "wasm"))]
pub use self::desktop as system;
use super::schedule::{Input, Listen};
use crate::lock::locked;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The user has pressed Back: in a browser, on a phone, or on a mouse.
#[derive(Event)]
pub struct Back;

pub fn plugin(app: &mut App) {
    app.add_plugins((clipboard::plugin, system::plugin));
    app.add_systems(Listen, (jobs::collect_results, store::report_problems).chain().in_set(Input::Platform));
}

/// The date where the user is.
pub fn today() -> jiff::civil::Date {
    jiff::Zoned::now().date()
}

/// The folders in which this computer keeps rule files. A browser has none.
#[derive(Resource, Default)]
pub struct InstalledRules(pub crate::files::rule_folders::RuleFolders);
