//! Keeps the board from one start of the game to the next, and each drawing in a file of its own besides.
//!
//! Nothing is written until something changes, so an untouched copy of the game disturbs no other.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    LIFE,
    sandbox::{DrawingToKeep, Sandbox},
    saved::SavedBoard,
    start::{DrawingId, FirstBoard},
};
use crate::{
    game::{
        platform::{
            backup_list::{AddToBackup, OnImport},
            shelf::{Shelf, ShelfPlace},
            storage::{Folder, Key},
        },
        schedule::{Keep, KeepStage},
        shell::prelude::*,
    },
    text::sentence,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FirstBoard>().add_systems(OnEnter(LIFE), restore.run_if(not(resource_exists::<Sandbox>)));
    let keeping = (keep_drawings, keep_board, tell_what_is_kept).chain();
    app.add_systems(Keep, keeping.run_if(resource_exists::<Sandbox>).in_set(KeepStage::Save));
    app.back_up_file(board_key(), OnImport::AddIfMissing);
}

pub const DRAWINGS: Shelf = Shelf { folder: Folder::Sub("drawings"), kind: "drawing", capacity: 100 };
/// The time between saves of a running board. Each megabyte of board adds as much again.
const RUN_INTERVAL: Duration = Duration::from_secs(5);

fn board_key() -> Key {
    Key::new(Folder::Data, "board.json")
}

#[derive(Resource, Default)]
pub struct Autosave {
    /// The revision, the generation and the time at which the board was last kept.
    revision: u64,
    generation: u64,
    time: Duration,
    /// Whether the scene opened on a board that ran by itself. That run is not the user's, and is not kept.
    ran_by_itself: bool,
    places: HashMap<DrawingId, ShelfPlace>,
    /// The restored drawing, until it has been compared with its own file.
    unchecked: Option<SavedBoard>,
    /// The file of the drawing that last left the board, and what to say once that is written.
    awaited: Option<(Key, &'static str)>,
}

impl Autosave {
    /// Records which file the sandbox's drawing was read from.
    pub fn note_source(&mut self, sandbox: &Sandbox, source: ShelfPlace) {
        self.places.extend(sandbox.drawing().map(|drawing| (drawing, source)));
    }
}

fn restore(
    mut commands: Commands,
    store: Res<Store>,
    first: Res<FirstBoard>,
    mut view: ResMut<View>,
    mut clock: ResMut<Clock>,
) {
    let saved = store.read::<SavedBoard>(&board_key()).unwrap_or_else(|problem| {
        // Move the unreadable file aside, so that later boards can be kept without destroying it.
        let moved = store.set_aside(&board_key()).map_or_else(sentence, |name| format!("It is now {name}."));
        commands.trigger(Notice::problem(format!("{} {moved}", sentence(problem))));
        None
    });
    let source = saved.as_ref().and_then(|saved| store.place_of(&DRAWINGS.key_named(saved.drawing_file.as_ref()?)?));
    let unchecked = saved.as_ref().filter(|saved| source.is_some() && saved.kind.start().is_none()).cloned();
    let ran_by_itself = saved.is_none() && first.runs;
    clock.set_paused(LIFE, !ran_by_itself);
    let sandbox = saved.map_or_else(|| Sandbox::showing(*first), Sandbox::restored);
    let mut autosave = Autosave { generation: sandbox.universe().generation, ran_by_itself, unchecked, ..default() };
    if let Some(source) = source {
        autosave.note_source(&sandbox, source);
    }
    view.frame_part(LIFE, sandbox.board().surface().extent(), sandbox.area_to_fit());
    commands.insert_resource(sandbox);
    commands.insert_resource(autosave);
}

/// Whether a drawing's file lacks its latest changes, as after a failed save. A file that was deleted stays deleted.
fn is_stale(place: &ShelfPlace, drawing: &SavedBoard, store: &Store) -> bool {
    let kept = place.key().and_then(|key| store.read::<SavedBoard>(key).transpose());
    kept.is_some_and(|kept| !kept.is_ok_and(|kept| kept.is_same_drawing(drawing)))
}

fn keep_drawings(mut autosave: ResMut<Autosave>, mut sandbox: ResMut<Sandbox>, store: Res<Store>) {
    let to_keep = sandbox.bypass_change_detection().take_drawings_to_keep();
    // Reading a large drawing is slow, so its file is checked only once a change is about to rely on it.
    if let Some(restored) = autosave.unchecked.take_if(|_| sandbox.revision() > 0 || !to_keep.is_empty()) {
        autosave.places.retain(|&id, place| Some(id) != restored.kind.drawing() || !is_stale(place, &restored, &store));
    }
    for drawing in to_keep {
        let (place, news) = match drawing {
            DrawingToKeep::BeforeLosses(saved) => {
                // Give the drawing on the board a new file, so that it is listed above this earlier copy.
                if let Some(place) = sandbox.drawing().and_then(|drawing| autosave.places.get_mut(&drawing)) {
                    place.vacate();
                }
                let mut place = ShelfPlace::default();
                store.shelve::<SavedBoard>(DRAWINGS, &mut place, saved);
                (place, "The drawing from before that change is kept, in Starting configuration > Your drawings.")
            }
            DrawingToKeep::Replaced { id, revision, saved } => {
                let has_changed = revision != autosave.revision;
                let place = autosave.places.entry(id).or_default();
                if has_changed || place.key().is_none() {
                    store.shelve::<SavedBoard>(DRAWINGS, place, saved);
                }
                (place.clone(), "Your drawing is kept, in Starting configuration > Your drawings.")
            }
        };
        autosave.awaited = place.key().map(|key| (key.clone(), news));
    }
}

fn tell_what_is_kept(mut commands: Commands, mut autosave: ResMut<Autosave>, store: Res<Store>) {
    if let Some((key, news)) = autosave.awaited.take_if(|(key, _)| !store.is_being_written(key)) {
        let failure = "That drawing is not among Your drawings. Undo brings it back";
        let notice = if store.is_saved(&key) { Notice::news(news) } else { Notice::problem(failure) };
        commands.trigger(notice.about("drawing"));
    }
}

fn keep_board(
    mut autosave: ResMut<Autosave>,
    sandbox: Res<Sandbox>,
    store: Res<Store>,
    clock: Res<Clock>,
    scene: Res<State<Scene>>,
    exits: MessageReader<AppExit>,
    time: Res<Time<Real>>,
) {
    if autosave.ran_by_itself && sandbox.revision() == 0 {
        return;
    }
    let (is_edited, has_run) =
        (sandbox.revision() != autosave.revision, sandbox.universe().generation != autosave.generation);
    let has_stopped = clock.is_paused() || **scene != LIFE || !exits.is_empty();
    let interval = RUN_INTERVAL * (1 + (sandbox.board().bytes() >> 20) as u32);
    if !(is_edited || has_run && (has_stopped || time.elapsed() > autosave.time + interval)) {
        return;
    }
    (autosave.revision, autosave.generation, autosave.time) =
        (sandbox.revision(), sandbox.universe().generation, time.elapsed());

    let mut place = sandbox.drawing().map(|drawing| autosave.places.entry(drawing).or_default());
    let file =
        place.as_mut().and_then(|place| if is_edited { Some(place.claim(DRAWINGS)) } else { place.key().cloned() });
    let saved = Arc::new(SavedBoard { drawing_file: file.map(|key| key.name), ..sandbox.to_saved() });
    if let Some(place) = place.filter(|_| is_edited) {
        store.shelve::<SavedBoard>(DRAWINGS, place, saved.clone());
    }
    store.put::<SavedBoard>(&board_key(), saved);
}
