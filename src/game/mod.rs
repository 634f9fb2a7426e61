//! All of Bevy: what the scenes share, and one plugin for each scene.

mod action;
mod ant;
mod cells;
mod clock;
mod dialogs;
mod duel;
mod idle;
mod keys;
mod life;
mod notice;
mod palette;
mod pointer;
mod scene;
mod schedule;
mod screenshot;
mod seed;
mod settings;
mod storage;
#[cfg(test)]
mod tests;
mod traffic;
mod ui;
mod view;
mod window;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;
use scene::{Open, Scene};
use schedule::{Frame, Layout};
use seed::Seed;
use storage::Host;
pub use window::NoWindow;

use crate::files::Document;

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
    app.add_plugins((EguiPlugin { bindless_mode_array_size: None }, schedule::plugin));
    app.add_plugins((scene::plugin, action::plugin, notice::plugin, storage::plugin, settings::plugin));
    app.add_plugins((window::plugin, idle::plugin, ui::plugin, dialogs::plugin, screenshot::plugin));
    app.add_plugins((keys::plugin, pointer::plugin, clock::plugin, view::plugin, cells::plugin));
    app.add_plugins((duel::plugin, life::plugin, ant::plugin, traffic::plugin));
}
