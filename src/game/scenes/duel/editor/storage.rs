//! Keeps each arena that is made in a file of its own, and lists them. The editor starts with the latest.

use bevy::prelude::*;

use super::{ARENA_EDITOR, state::ArenaEditor};
use crate::{
    campaign::Scenario,
    duel::DuelState,
    game::{
        platform::{
            shelf::Shelf,
            storage::Folder,
            store::{Stored, Unreadable},
        },
        schedule::{Keep, KeepStage},
        shell::{
            editing::draft_files::{Draft, DraftFiles},
            gallery::{self, Chosen, GalleryItem},
            prelude::*,
        },
    },
    life::{Board, Surface},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<Scenario>).add_observer(open_chosen);
    app.add_systems(Keep, keep.in_set(KeepStage::Save));
    let (files, latest) = DraftFiles::<Scenario>::restore(app.world().resource::<Store>());
    app.insert_resource(files).insert_resource(ArenaEditor::new(latest));
}

fn keep(
    mut commands: Commands,
    editor: ResMut<ArenaEditor>,
    mut files: ResMut<DraftFiles<Scenario>>,
    store: Res<Store>,
) {
    files.keep(&mut editor.into_inner().to_keep, &store, &mut commands);
}

fn open_chosen(
    mut chosen: On<Chosen<Scenario>>,
    mut commands: Commands,
    mut editor: ResMut<ArenaEditor>,
    mut files: ResMut<DraftFiles<Scenario>>,
) {
    if let Some(scenario) = chosen.event_mut().value.take() {
        editor.open(scenario);
        files.adopt(editor.draft(), chosen.place.clone());
        commands.trigger(Go(ARENA_EDITOR));
    }
}

impl Draft for Scenario {
    fn blank() -> Self {
        Scenario::blank()
    }
}

impl Stored for Scenario {
    fn to_json(&self) -> String {
        Scenario::to_json(self)
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(Scenario::draft_from_json(text)?)
    }
}

impl GalleryItem for Scenario {
    const SHELF: Shelf = Shelf { folder: Folder::Sub("arenas"), kind: "arena", capacity: 100 };
    const CARD: Overlay = Overlay::YourArenas;
    const TITLE: &str = "Your arenas";
    const NOUN: &str = "arena";

    fn preview(self) -> (String, Board) {
        let [width, height] = self.size;
        let opening = self.arena().map(|arena| DuelState::new(arena, 0).position().to_universe().board);
        let label = format!("{}: {width} x {height}, against {}", self.name, self.opponent.name());
        (label, opening.unwrap_or_else(|_| Board::new(Surface::Plane)))
    }
}
