//! The computer that the game runs on: its window, storage, files, clipboard and threads.

pub mod clipboard;
pub mod dialogs;
pub mod host;
pub mod jobs;
pub mod kept;
pub mod location;
pub mod notice;
pub mod shelf;
pub mod signals;
pub mod speaker;
pub mod storage;
pub mod store;
pub mod transfer;
pub mod window;
mod window_size;
mod writer;

use bevy::prelude::*;

use super::schedule::{Input, Listen};

pub fn plugin(app: &mut App) {
    app.add_plugins((clipboard::plugin, window::plugin, window_size::plugin));
    app.add_systems(
        Listen,
        (jobs::collect_results, store::report_problems, window_size::fit_the_screen).chain().in_set(Input::Platform),
    );
}
