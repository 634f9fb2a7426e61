//! All of Bevy. Imports run down: `scenes`, then the `shell` that they share, then the `platform`.

mod platform;
mod scenes;
mod schedule;
mod shell;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use self::{
    platform::{
        host::Host,
        notice::Notice,
        speaker::Speaker,
        storage::{Folders, Memory},
        store::Store,
        window::NoWindow,
    },
    scenes::SCENES,
    shell::{
        inbox::Inbox,
        scene::{MAIN_MENU, Scene},
        seed::Seed,
    },
};
use crate::files::Document;

/// What the command line asks for.
pub struct Launch {
    pub scene: Option<String>,
    pub document: Option<Document>,
    pub seed: u64,
    /// Read nothing that was kept, and keep nothing.
    pub is_fresh: bool,
}

pub fn scene_names() -> clap::builder::PossibleValuesParser {
    SCENES.map(|scene| scene.name).into()
}

pub fn run(launch: Launch) -> Result<ExitCode, NoWindow> {
    let mut app = App::new();
    platform::window::open(&mut app)?;
    platform::signals::listen(&mut app);
    app.insert_resource(Host::detect());
    if let Some(speaker) = Speaker::of_system() {
        app.insert_resource(speaker);
    }
    app.insert_resource(match Folders::of_user().filter(|_| !launch.is_fresh) {
        Some(folders) => Store::new(folders),
        None => Store::new(Memory::default()),
    });
    let scene = SCENES.into_iter().find(|scene| Some(scene.name) == launch.scene.as_deref());
    assemble(&mut app, scene.unwrap_or(MAIN_MENU), launch.document, launch.seed);
    if launch.is_fresh {
        app.world_mut().trigger(Notice::news("A fresh start: nothing will be kept once you close the game."));
    }
    Ok(if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Needs Bevy's own plugins, a [`Host`] and a [`Store`]. A document opens in its own scene.
fn assemble(app: &mut App, scene: Scene, document: Option<Document>, seed: u64) {
    let mut inbox = Inbox::default();
    let first_scene = document.and_then(|document| inbox.deliver(document, &SCENES)).unwrap_or(scene);
    app.insert_resource(Seed(seed)).insert_resource(inbox).insert_state(first_scene);
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.add_plugins((schedule::plugin, platform::plugin, shell::plugin, scenes::plugin));
}
