//! Keeps each level that is made in a file of its own, and lists them. The editor starts with the latest.

use std::collections::HashMap;

use bevy::prelude::*;

use super::EDITOR;
use crate::{
    game::{
        platform::{
            shelf::{Shelf, ShelfPlace},
            storage::{Folder, Key},
            store::{Stored, Unreadable},
        },
        scenes::puzzles::state::{DraftId, DraftsToKeep, LevelEditor},
        schedule::{Keep, KeepStage},
        shell::{
            gallery::{self, Chosen, GalleryItem},
            prelude::*,
        },
    },
    life::{Area, Board, Surface},
    puzzle::level::Level,
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(gallery::plugin::<Draft>).add_observer(open_chosen);
    app.add_systems(Keep, keep.in_set(KeepStage::Save));
    let store = app.world().resource::<Store>();
    shelve_single_draft_file(store);
    let read = |key: &Key| Some((store.read::<Draft>(key).ok()??.0, store.place_of(key)?));
    let latest = store.list(Draft::SHELF).iter().find_map(|file| read(&file.key));
    let (level, place) = latest.unwrap_or_else(|| (Level::blank(), default()));
    let editor = LevelEditor::new(level);
    app.insert_resource(DraftFiles([(editor.draft(), place)].into())).insert_resource(editor);
}

/// A level's file, which need not be solved yet.
pub struct Draft(pub Level);

#[derive(Resource)]
pub struct DraftFiles(HashMap<DraftId, ShelfPlace>);

impl DraftFiles {
    /// Says whether the present draft is kept, as the editor leaves it. A draft with no file gets no notice.
    pub fn notice_on_leaving(&self, editor: &LevelEditor, store: &Store) -> Option<Notice> {
        Some(match self.0.get(&editor.draft())?.key()? {
            key if store.is_saved(key) => Notice::news("The level that you were making is kept, in Your levels."),
            _ => Notice::problem("The level that you were making is not among Your levels. Undo brings it back"),
        })
    }
}

/// Moves a draft from `level-draft.json`, where one was once kept, to the shelf. The old file goes once that is safe.
fn shelve_single_draft_file(store: &Store) {
    let key = Key::new(Folder::Data, "level-draft.json");
    if let (Ok(Some(draft)), Some(mut place)) = (store.read::<Draft>(&key), store.place_of(&key)) {
        store.shelve::<Draft>(Draft::SHELF, &mut place, draft);
    }
}

fn keep(
    mut commands: Commands,
    mut editor: ResMut<LevelEditor>,
    mut files: ResMut<DraftFiles>,
    store: Res<Store>,
    mut last_copy: Local<Option<(Level, ShelfPlace)>>,
) {
    let DraftsToKeep { changed, earlier } = editor.take_drafts_to_keep();
    for (draft, level) in earlier {
        // The same level may be wiped, brought back and wiped again. Its copy then takes the place of the last.
        let same = last_copy.take().filter(|(copied, _)| *copied == level);
        let (_, place) = last_copy.insert(same.unwrap_or_else(|| (level.clone(), default())));
        store.shelve::<Draft>(Draft::SHELF, place, Draft(level));
        // Give the draft in the editor a new file, so that it stays the latest on the shelf.
        files.0.entry(draft).or_default().vacate();
        if place.key().is_some_and(|key| store.is_saved(key)) {
            commands.trigger(Notice::news("The level from before that change is kept, in Your levels."));
        }
    }
    for (draft, level) in changed {
        // Undoing every change must not leave a blank in place of the draft.
        if level != Level::blank() {
            store.shelve::<Draft>(Draft::SHELF, files.0.entry(draft).or_default(), Draft(level));
        }
    }
}

fn open_chosen(
    mut chosen: On<Chosen<Draft>>,
    mut commands: Commands,
    mut editor: ResMut<LevelEditor>,
    mut files: ResMut<DraftFiles>,
) {
    let Chosen { value, place } = chosen.event_mut();
    let Some(Draft(level)) = value.take() else { return };
    editor.open(level);
    files.0.insert(editor.draft(), place.clone());
    commands.trigger(Go(EDITOR));
}

impl Stored for Draft {
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(Self(Level::draft_from_json(text)?))
    }
}

impl GalleryItem for Draft {
    const SHELF: Shelf = Shelf { folder: Folder::Sub("levels"), kind: "draft", capacity: 100 };
    const CARD: Overlay = Overlay::YourLevels;
    const TITLE: &str = "Your levels";
    const NOUN: &str = "level";

    fn preview(self) -> (String, Board) {
        let Draft(level) = self;
        let state = if level.check().is_ok() { "solved" } else { "not solved yet" };
        let label = format!("{}: {}, {state}", level.title, counted(level.cells.len() as u64, "cell"));
        // A level has few cells, so the picture outlines its zones too.
        let outline = |zone: &Area| Vec::from_iter(zone.cells().filter(|&cell| !zone.grown(-1).contains(cell)));
        let cells = level.zones.iter().flat_map(outline).chain(level.cells.iter().copied());
        let board = Board::with_shape(Surface::Plane, &cells.collect());
        (label, board.unwrap_or_else(|_| Board::new(Surface::Plane)))
    }
}
