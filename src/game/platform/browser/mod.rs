//! A web page. Whatever touches the page itself is in `web/site`, behind [`page`].

mod arrivals;
mod clipboard;
mod local_storage;
pub mod location;
pub mod page;
mod speaker;
pub mod threads;
mod typing;

use std::convert::Infallible;

use bevy::{diagnostic::FrameCount, log::LogPlugin, prelude::*};

pub use self::page::{address, has_cmd_key};
use super::{speaker::Speaker, store::Store};
use crate::game::schedule::Keep;

/// The page has checked for WebGL2 already.
pub type NoWindow = Infallible;

/// By then the first picture is on the canvas.
const FRAMES_TO_LOAD: u32 = 4;

pub fn plugin(app: &mut App) {
    app.add_plugins((arrivals::plugin, clipboard::plugin, typing::plugin, threads::plugin));
    app.add_systems(Last, page::show_game.run_if(|frames: Res<FrameCount>| frames.0 == FRAMES_TO_LOAD));
    // Nothing in the game asks to exit here, so it is Bevy that has given up.
    app.add_systems(Keep, (|| page::show_crash("The graphics system has failed.")).run_if(on_message::<AppExit>));
}

/// Adds Bevy's own plugins.
pub fn open(app: &mut App) -> Result<(), NoWindow> {
    let window = Window {
        title: "Beaconfall".to_owned(),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let filter = page::parameter("log").map_or("error", |_| "error,beaconfall=debug").to_owned();
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    app.add_plugins(plugins.set(LogPlugin { filter, ..default() }));
    Ok(())
}

pub fn store() -> Option<Store> {
    page::has_storage().then(|| Store::new(local_storage::LocalStorage))
}

pub fn speaker() -> Option<Speaker> {
    Some(Speaker::new(speaker::WebAudio))
}
