//! A web page. Whatever touches the page itself is in `web/site`, behind [`page`].

mod arrivals;
mod clipboard;
pub mod hosting;
mod local_storage;
pub mod location;
pub mod page;
mod screen_reader;
mod socket;
mod speaker;
pub mod threads;
mod typing;

use std::convert::Infallible;

use bevy::{
    diagnostic::FrameCount,
    log::LogPlugin,
    prelude::*,
    render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
};

pub use self::{
    page::{address, announce, enlargement, has_cmd_key, note_place, note_seat, seat_before_reload},
    socket::{dial, only_server},
};
use super::{speaker::Speaker, store::Store};

/// Opening the window cannot fail, since the page has checked for WebGL2 already.
pub type NoWindow = Infallible;

/// After this many frames the first picture is on the canvas.
const FRAMES_TO_LOAD: u32 = 4;

pub fn plugin(app: &mut App) {
    app.add_plugins((arrivals::plugin, clipboard::plugin, screen_reader::plugin, typing::plugin, threads::plugin));
    app.add_systems(Last, page::show_game.run_if(|frames: Res<FrameCount>| frames.0 == FRAMES_TO_LOAD));
    app.insert_resource(RenderErrorHandler(show_graphics_error));
}

/// Bevy's own handler ends the app without another frame, which would leave the last picture frozen on the page.
fn show_graphics_error(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    world.resource::<Store>().flush();
    page::show_crash(&format!("The graphics system has failed ({:?}). {}", error.ty, error.description));
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

/// Adds Bevy's own plugins.
pub fn open(app: &mut App) -> Result<(), NoWindow> {
    let size = page::canvas_size();
    let window = Window {
        // Bevy's default size, times a phone's pixel ratio, can be over the limit for a texture.
        resolution: (size[0], size[1]).into(),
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
