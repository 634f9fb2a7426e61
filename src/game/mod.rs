//! All of Bevy: what the scenes share, and one plugin for each scene.

mod ant;
mod cells;
mod clock;
mod duel;
mod idle;
mod keys;
mod life;
mod pointer;
mod scene;
mod settings;
mod storage;
#[cfg(test)]
mod tests;
mod traffic;
mod ui;
mod view;
mod window;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use scene::{Open, Scene};
use storage::Host;
pub use window::NoWindow;

use crate::files::Document;

/// The order of `Update`. Boards step in `FixedUpdate`, and are changed here only by commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Input,
    Commands,
    /// Whatever is worked out from a board, such as a forecast.
    Derive,
    Camera,
    Paint,
    Present,
}

/// The order of the egui pass. Each panel takes its room from what those before it left.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Layout {
    Begin,
    Header,
    Footer,
    Panels,
    Strips,
    /// The board's own room is now known.
    Stage,
    Marks,
    Cards,
    End,
}

/// The seed from the command line.
#[derive(Resource, Clone, Copy)]
struct Seed(u64);

pub fn run(scene: Option<&str>, document: Option<Document>, seed: u64) -> Result<std::process::ExitCode, NoWindow> {
    let mut app = App::new();
    window::open(&mut app)?;
    let scene = document.as_ref().map_or_else(|| Scene::from_flag(scene), Scene::showing);
    app.insert_resource(Seed(seed)).insert_resource(Host::detect()).insert_state(scene).add_plugins(plugin);
    if let Some(document) = document {
        app.world_mut().write_message(Open(document));
    }
    Ok(if app.run().is_success() { std::process::ExitCode::SUCCESS } else { std::process::ExitCode::FAILURE })
}

/// Needs [`Seed`], [`Host`] and the first [`Scene`].
fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Frame::Input, Frame::Commands, Frame::Derive, Frame::Camera, Frame::Paint, Frame::Present).chain(),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            Layout::Begin,
            Layout::Header,
            Layout::Footer,
            Layout::Panels,
            Layout::Strips,
            Layout::Stage,
            Layout::Marks,
            Layout::Cards,
            Layout::End,
        )
            .chain(),
    );
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.add_plugins((ui::plugin, storage::plugin, settings::plugin, scene::plugin, window::plugin, idle::plugin));
    app.add_plugins((keys::plugin, pointer::plugin, clock::plugin, view::plugin, cells::plugin));
    app.add_plugins((duel::plugin, life::plugin, ant::plugin, traffic::plugin));
}
