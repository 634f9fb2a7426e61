//! Keeps each level that is made in a file of its own, and lists them. The editor starts with the latest.

use bevy::prelude::*;

use super::EDITOR;
use crate::{
    game::{
        platform::{
            shelf::Shelf,
            storage::{Folder, Key},
            store::{Stored, Unreadable},
        },
        scenes::puzzles::state::LevelEditor,
        schedule::{Keep, KeepStage},
        shell::{
            editing::draft_files::{Draft, DraftFiles},
            gallery::{self, Chosen, GalleryItem},
            prelude::*,
        },
    },
    life::{Area, Board, Surface},
    puzzle::level::Level,
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<Level>).add_observer(open_chosen);
    app.add_systems(Keep, keep.in_set(KeepStage::Save));
    let store = app.world().resource::<Store>();
    shelve_single_draft_file(store);
    let (files, level) = DraftFiles::<Level>::restore(store);
    app.insert_resource(files).insert_resource(LevelEditor::new(level));
}

/// Moves a draft from `level-draft.json`, where one was once kept, to the shelf. The old file goes once that is safe.
fn shelve_single_draft_file(store: &Store) {
    let key = Key::new(Folder::Data, "level-draft.json");
    if let (Ok(Some(draft)), Some(mut place)) = (store.read::<Level>(&key), store.place_of(&key)) {
        store.shelve::<Level>(Level::SHELF, &mut place, draft);
    }
}

fn keep(
    mut commands: Commands,
    mut editor: ResMut<LevelEditor>,
    mut files: ResMut<DraftFiles<Level>>,
    store: Res<Store>,
) {
    files.keep(&mut editor.to_keep, &store, &mut commands);
}

fn open_chosen(
    mut chosen: On<Chosen<Level>>,
    mut commands: Commands,
    mut editor: ResMut<LevelEditor>,
    mut files: ResMut<DraftFiles<Level>>,
) {
    let Chosen { value, place } = chosen.event_mut();
    let Some(level) = value.take() else { return };
    editor.open(level);
    files.adopt(editor.draft(), place.clone());
    commands.trigger(Go(EDITOR));
}

impl Draft for Level {
    fn blank() -> Self {
        Level::blank()
    }
}

/// A level on the shelf need not be solved yet.
impl Stored for Level {
    fn to_json(&self) -> String {
        Level::to_json(self)
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(Level::draft_from_json(text)?)
    }
}

impl GalleryItem for Level {
    const SHELF: Shelf = Shelf { folder: Folder::Sub("levels"), kind: "draft", capacity: 100 };
    const CARD: Overlay = Overlay::YourLevels;
    const TITLE: &str = "Your levels";
    const NOUN: &str = "level";

    fn preview(self) -> (String, Board) {
        let state = if self.check().is_ok() { "solved" } else { "not solved yet" };
        let label = format!("{}: {}, {state}", self.title, counted(self.cells.len() as u64, "cell"));
        // A level has few cells, so the picture outlines its zones too.
        let outline = |zone: &Area| Vec::from_iter(zone.cells().filter(|&cell| !zone.grown(-1).contains(cell)));
        let cells = self.zones.iter().flat_map(outline).chain(self.cells.iter().copied());
        let board = Board::with_shape(Surface::Plane, &cells.collect());
        (label, board.unwrap_or_else(|_| Board::new(Surface::Plane)))
    }
}
