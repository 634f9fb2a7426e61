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
    platform::{notice::Notice, storage::MemoryStorage, store::Store, system},
    scenes::SCENES,
    shell::{
        history::Reloaded,
        inbox::Inbox,
        links::Invited,
        scene::{MAIN_MENU, Scene},
        seed::Seed,
    },
};
use crate::{files::Document, room::Invite};

/// What the command line asks for.
pub struct Launch {
    pub scene: Option<String>,
    pub document: Option<Document>,
    pub invite: Option<Invite>,
    pub seed: u64,
    /// Whether to start without reading any stored file, and to store nothing.
    pub is_fresh: bool,
    /// If a page has been reloaded, the name of the card that was open.
    pub reloaded_under: Option<String>,
}

impl Launch {
    /// Reads from the query of the page's address what a desktop reads from its flags.
    #[cfg(target_family = "wasm")]
    pub fn from_address() -> Self {
        use system::page::parameter;
        let seed = parameter("seed").and_then(|seed| seed.parse().ok()).unwrap_or_else(crate::random::fresh_seed);
        let mut place = system::page::place_before_reload().into_iter();
        let (scene, reloaded_under) = (place.next().or_else(|| parameter("scene")), place.next());
        Self { scene, document: None, invite: None, seed, is_fresh: parameter("fresh").is_some(), reloaded_under }
    }
}

#[cfg(not(target_family = "wasm"))]
pub fn scene_names() -> impl IntoIterator<Item = &'static str> {
    SCENES.map(|scene| scene.name)
}

pub fn run(launch: Launch) -> Result<ExitCode, system::NoWindow> {
    let mut app = App::new();
    system::open(&mut app)?;
    if let Some(speaker) = system::speaker() {
        app.insert_resource(speaker);
    }
    let store = if launch.is_fresh { None } else { system::store() };
    let keeps_nothing = store.is_none();
    app.insert_resource(store.unwrap_or_else(|| Store::new(MemoryStorage::default())));
    if let Some(card) = launch.reloaded_under {
        app.insert_resource(Reloaded(card));
    }
    let scene = SCENES.into_iter().find(|scene| Some(scene.name) == launch.scene.as_deref());
    assemble(&mut app, scene.unwrap_or(MAIN_MENU), launch.document, launch.seed);
    if let Some(invite) = launch.invite {
        app.world_mut().trigger(Invited(invite));
    }
    if launch.is_fresh {
        app.world_mut().trigger(Notice::news("A fresh start: nothing will be kept once you close the game."));
    } else if keeps_nothing {
        app.world_mut().trigger(Notice::problem("Storage is forbidden here, so nothing will be kept once you leave"));
    }
    Ok(if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Adds the game to an app that already has Bevy's own plugins, a [`Store`], and on a desktop a `Host`.
fn assemble(app: &mut App, scene: Scene, document: Option<Document>, seed: u64) {
    let mut inbox = Inbox::default();
    // A document opens in its own scene, whichever scene was asked for.
    let first_scene = document.map_or(scene, |document| inbox.deliver(document, &SCENES));
    app.insert_resource(Seed(seed)).insert_resource(inbox).insert_state(first_scene);
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.add_plugins((schedule::plugin, platform::plugin, shell::plugin, scenes::plugin));
    schedule::run_on_one_thread(app);
}
