//! Keeps the board from one start of the game to the next.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::sandbox::{Sandbox, Start};
use crate::{
    game::{
        Frame,
        clock::Clock,
        notice::Notice,
        scene::Scene,
        storage::{Folder, Host, Job, Store, Stored, finish_jobs},
        view::View,
    },
    life::{Area, Cell, Universe, Word},
    pattern::{Notes, Pattern, library},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Scene::Life), restore.run_if(not(resource_exists::<Sandbox>)));
    app.add_systems(Update, save_when_quiet.run_if(resource_exists::<Sandbox>).in_set(Frame::Present));
    app.add_systems(
        Last,
        save_on_exit.after(finish_jobs).run_if(on_message::<AppExit>.and_then(resource_exists::<Sandbox>)),
    );
}

/// In generations a second.
const FIRST_SPEED: f64 = 10.0;
/// An edit is saved this long after the last one, in case the game is killed.
const QUIET_TIME: Duration = Duration::from_secs(2);
/// Larger boards, in bytes, are saved only on leaving.
const LARGEST_SAVED_EARLY: usize = 1 << 20;

/// Not RLE, because the largest boards are past the limits set for files from elsewhere.
#[derive(Serialize, Deserialize)]
pub struct SavedBoard {
    rule: String,
    generation: u64,
    name: Option<String>,
    comments: Vec<String>,
    /// The x and y of a row of 64 cells, and their bits from the left.
    words: Vec<(i32, i32, u64)>,
}

impl Stored for SavedBoard {
    const FOLDER: Folder = Folder::Data;
    const FILE: &str = "board.json";
    const VERSION: u64 = 1;
}

impl SavedBoard {
    fn of(universe: &Universe, Notes { name, comments }: Notes) -> Self {
        let words = universe.board.words_in(Area::EVERYWHERE).map(|word| (word.x, word.y, word.bits)).collect();
        Self { rule: universe.spec().to_string(), generation: universe.generation, name, comments, words }
    }

    fn into_sandbox(self) -> Option<Sandbox> {
        let words = self
            .words
            .into_iter()
            .map(|(x, y, bits)| Area::EVERYWHERE.contains(Cell::new(x, y)).then_some(Word { x, y, bits }));
        let notes = Notes { name: self.name, comments: self.comments };
        let pattern = Pattern {
            shape: words.collect::<Option<_>>()?,
            spec: self.rule.parse().ok()?,
            generation: self.generation,
            notes,
        };
        let universe = pattern.to_universe().ok()?;
        let is_source = |entry: &&library::Entry| {
            Some(&entry.name) == pattern.notes.name.as_ref() && pattern.notes.comments == [entry.about.as_str()]
        };
        let start =
            library::entries().iter().find(is_source).map_or_else(|| Start::Opened(Arc::new(pattern)), Start::Library);
        Some(Sandbox::new(universe, start))
    }
}

fn restore(mut commands: Commands, host: Res<Host>, mut clock: ResMut<Clock>, mut view: ResMut<View>) {
    let (mut store, saved) = Store::<SavedBoard>::open(&host);
    let was_there = saved.is_some() || store.problem().is_some();
    let restored = saved.and_then(SavedBoard::into_sandbox);
    if was_there && restored.is_none() {
        // Left in place, it would stop every later drawing from being kept.
        let outcome = store.set_aside().map_or("nor moved".to_owned(), |path| format!("and is now {}", path.display()));
        commands.write_message(Notice::problem(format!("The board from last time could not be read, {outcome}")));
    }
    let sandbox = restored.unwrap_or_default();
    clock.set_speed(Scene::Life, FIRST_SPEED);
    clock.set_paused(Scene::Life, true);
    view.frame(Scene::Life, sandbox.home());
    commands.insert_resource(sandbox);
    commands.insert_resource(store);
}

fn save_when_quiet(
    mut commands: Commands,
    (sandbox, store): (Res<Sandbox>, Res<Store<SavedBoard>>),
    time: Res<Time<Real>>,
    (mut seen, mut due): (Local<u64>, Local<Option<Duration>>),
) {
    if std::mem::replace(&mut *seen, sandbox.revision()) != sandbox.revision() {
        *due = Some(time.elapsed() + QUIET_TIME);
    }
    if due.take_if(|due| *due <= time.elapsed()).is_some() && sandbox.board().bytes() <= LARGEST_SAVED_EARLY {
        let (store, saved) = (store.clone(), SavedBoard::of(sandbox.universe(), sandbox.notes()));
        commands.spawn(Job::quiet(move || store.save(&saved)));
    }
}

fn save_on_exit(sandbox: Res<Sandbox>, store: Res<Store<SavedBoard>>) {
    if let Err(error) = store.save(&SavedBoard::of(sandbox.universe(), sandbox.notes())) {
        error!("{error}");
    }
}
