//! Hands documents to scenes. One waits here until its scene is on show and takes it, however long that is.

use bevy::prelude::*;

use super::scene::{Go, MAIN_MENU, Scene, SceneList};
use crate::{files::Document, game::platform::transfer::Opened};

pub fn plugin(app: &mut App) {
    app.add_observer(deliver);
}

#[derive(Resource, Default)]
pub struct Inbox(Vec<(Scene, Document)>);

impl Inbox {
    /// Queues a document, and returns the scene that will open it. A backup goes to the main menu.
    pub fn deliver(&mut self, document: Document, scenes: &[Scene]) -> Scene {
        let scene = scenes.iter().find(|scene| (scene.opens)(&document)).copied().unwrap_or(MAIN_MENU);
        self.0.push((scene, document));
        scene
    }

    pub fn take(&mut self, scene: Scene) -> impl Iterator<Item = Document> {
        self.0.extract_if(.., move |(wanted, _)| *wanted == scene).map(|(_, document)| document)
    }
}

fn deliver(mut opened: On<Opened>, mut commands: Commands, mut inbox: ResMut<Inbox>, scenes: Res<SceneList>) {
    if let Some(scene) = opened.event_mut().0.take().map(|document| inbox.deliver(document, &scenes)) {
        commands.trigger(Go(scene));
    }
}
