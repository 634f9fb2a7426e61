//! The one way in and out of what the game keeps. A file that cannot be read is never overwritten.

use std::{
    collections::HashMap,
    error::Error,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::prelude::*;

use super::{
    notice::Notice,
    shelf::{Shelf, ShelfPlace, Shelved},
    storage::{Key, Storage},
    writer::Writer,
};
use crate::text::{path_excerpt, sentence};

pub type Unreadable = Box<dyn Error + Send + Sync>;

/// A versioned JSON file. Each version has frozen structs of its own, and a step up to the next.
pub trait Format: Sized + Send + Sync + 'static {
    /// In the newest version.
    fn to_json(&self) -> String;
    /// From any version.
    fn from_json(text: &str) -> Result<Self, Unreadable>;
}

#[derive(Resource)]
pub struct Store {
    storage: Arc<dyn Storage>,
    writer: Writer,
    problems: Problems,
}

#[derive(Clone, Default)]
struct Problems(Arc<Mutex<HashMap<Key, Problem>>>);

struct Problem {
    text: String,
    is_reported: bool,
    forbids_writing: bool,
}

impl Store {
    pub fn new(storage: impl Storage) -> Self {
        Self { storage: Arc::new(storage), writer: Writer::start(), problems: default() }
    }

    /// `None` if there is no such file.
    pub fn read<T: Format>(&self, key: &Key) -> Result<Option<T>, String> {
        self.writer.catch_up(|other| other == key);
        read_from(&*self.storage, key)
    }

    /// The same for a file that should be there, whenever it is called and on any thread.
    pub fn reader<T: Format>(&self, key: &Key) -> impl FnOnce() -> Result<T, String> + Send + use<T> {
        self.writer.catch_up(|other| other == key);
        let (storage, key) = (self.storage.clone(), key.clone());
        move || {
            read_from(&*storage, &key)?
                .ok_or_else(|| format!("{} is no longer there", path_excerpt(storage.path(&key))))
        }
    }

    pub fn read_text(&self, key: &Key) -> Result<Option<String>, String> {
        self.writer.catch_up(|other| other == key);
        text_from(&*self.storage, key)
    }

    /// For a file that will be written again. If it cannot be read, the user is told and it is left alone.
    pub fn load<T: Format>(&self, key: &Key) -> Option<T> {
        self.read(key).unwrap_or_else(|problem| {
            self.problems.note(key, format!("{} It is left as it is.", sentence(problem)), true);
            None
        })
    }

    /// It is written within about a second, or as the game ends.
    pub fn put<T: Format>(&self, key: &Key, value: impl Into<Arc<T>>) {
        self.put_and_then(key, value.into(), |_| {});
    }

    /// The same for a file on a shelf. Once it is safe, it pushes out the file that it came from, and the oldest.
    pub fn shelve<T: Format>(&self, shelf: Shelf, place: &mut ShelfPlace, value: impl Into<Arc<T>>) {
        let (key, source) = place.claim(shelf);
        if let Some(source) = &source {
            // A write that is still waiting must not bring it back afterwards.
            self.writer.catch_up(|other| other == source);
        }
        self.put_and_then(&key, value.into(), move |storage| {
            let surplus = shelf.contents(storage).into_iter().skip(shelf.capacity).map(|old| old.key);
            source.into_iter().chain(surplus).for_each(|key| storage.remove(&key));
        });
    }

    /// Newest first.
    pub fn list(&self, shelf: Shelf) -> Vec<Shelved> {
        self.writer.catch_up(|key| key.folder == shelf.folder);
        shelf.contents(&*self.storage)
    }

    pub fn discard(&self, place: &ShelfPlace) {
        for key in place.keys() {
            let (storage, removed) = (self.storage.clone(), key.clone());
            self.writer.add(key.clone(), move || storage.remove(&removed));
        }
    }

    /// Why a file is not being kept up to date.
    pub fn problem(&self, key: &Key) -> Option<String> {
        self.problems.all().get(key).map(|problem| problem.text.clone())
    }

    /// Renames a file out of the way, so that saving can go on. Returns its new name.
    pub fn set_aside(&self, key: &Key) -> Option<String> {
        let taken = self.storage.list(key.folder);
        let mut names = (1..).map(|number| key.name.replace(".json", &format!(".old-{number}.json")));
        let spare = Key::new(key.folder, names.find(|name| taken.iter().all(|(other, _)| other != name))?);
        self.problems.all().remove(key);
        match self.storage.rename(key, &spare) {
            Ok(()) => Some(path_excerpt(self.storage.path(&spare))),
            Err(error) => {
                self.problems.note(key, sentence(error), true);
                None
            }
        }
    }

    fn put_and_then<T: Format>(&self, key: &Key, value: Arc<T>, then: impl FnOnce(&dyn Storage) + Send + 'static) {
        if self.problems.all().get(key).is_some_and(|problem| problem.forbids_writing) {
            return;
        }
        let (storage, problems, written) = (self.storage.clone(), self.problems.clone(), key.clone());
        self.writer.add(key.clone(), move || match storage.write(&written, value.to_json().into()) {
            Ok(()) => {
                problems.all().remove(&written);
                then(&*storage);
            }
            Err(error) => problems.note(&written, format!("Changes will last only until you quit: {error}."), false),
        });
    }
}

fn text_from(storage: &dyn Storage, key: &Key) -> Result<Option<String>, String> {
    let bytes = storage.read(key).map_err(|error| error.to_string())?;
    Ok(bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

fn read_from<T: Format>(storage: &dyn Storage, key: &Key) -> Result<Option<T>, String> {
    let read = text_from(storage, key)?.map(|text| T::from_json(&text)).transpose();
    read.map_err(|cause| format!("cannot open {}: {cause}", path_excerpt(storage.path(key))))
}

impl Problems {
    fn all(&self) -> MutexGuard<'_, HashMap<Key, Problem>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A problem that lasts is reported only once.
    fn note(&self, key: &Key, text: String, forbids_writing: bool) {
        let mut all = self.all();
        if all.get(key).is_none_or(|known| known.text != text) {
            warn!("{text}");
            all.insert(key.clone(), Problem { text, is_reported: false, forbids_writing });
        }
    }
}

pub fn report_problems(mut commands: Commands, store: Res<Store>) {
    for problem in store.problems.all().values_mut().filter(|problem| !problem.is_reported) {
        problem.is_reported = true;
        commands.trigger(Notice::problem(&problem.text));
    }
}
