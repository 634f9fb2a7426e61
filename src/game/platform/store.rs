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
    writer::{TryAgain, Writer},
};
use crate::text::{path_excerpt, sentence};

pub type Unreadable = Box<dyn Error + Send + Sync>;

/// A versioned JSON file. Each version has frozen structs of its own, and a step up to the next.
pub trait Stored: Sized + Send + Sync + 'static {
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
    pub fn read<T: Stored>(&self, key: &Key) -> Result<Option<T>, String> {
        self.writer.catch_up(|other| other == key);
        read_from(&*self.storage, key)
    }

    /// The same for a file that should be there, whenever it is called and on any thread.
    pub fn reader<T: Stored>(&self, key: &Key) -> impl FnOnce() -> Result<T, String> + Send + use<T> {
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

    /// For a file that will be written again. While it cannot be read, the user is told and it is left alone.
    pub fn load<T: Stored>(&self, key: &Key) -> Option<T> {
        let read = self.read(key);
        match &read {
            Ok(_) => self.problems.all().retain(|other, problem| other != key || !problem.forbids_writing),
            Err(problem) => self.problems.note(key, format!("{} It is left as it is.", sentence(problem)), true),
        }
        read.ok().flatten()
    }

    /// For going on with a file from a shelf. `None` if it is not there.
    pub fn place_of(&self, key: &Key) -> Option<ShelfPlace> {
        self.writer.catch_up(|other| other == key);
        Some(ShelfPlace::read_from(key.clone(), self.storage.stamp(key)?))
    }

    /// It is written within about a second, or as the game ends.
    pub fn put<T: Stored>(&self, key: &Key, value: impl Into<Arc<T>>) {
        self.put_and_then(key, value.into(), |_| {});
    }

    /// The same for a file on a shelf. Once it is safe, it pushes out the file that it came from, and the oldest.
    pub fn shelve<T: Stored>(&self, shelf: Shelf, place: &mut ShelfPlace, value: impl Into<Arc<T>>) {
        let key = place.claim(shelf);
        place.former.iter().for_each(|former| self.writer.forget(former));
        let (place, own) = (place.clone(), key.clone());
        self.put_and_then(&key, value.into(), move |storage| {
            place.tidy(storage);
            // It need not look the newest, since the clock may have been set back.
            let others = shelf.contents(storage).into_iter().filter(|other| other.key != own);
            others.skip(shelf.capacity - 1).for_each(|old| storage.remove(&old.key));
        });
    }

    /// Newest first.
    pub fn list(&self, shelf: Shelf) -> Vec<Shelved> {
        self.writer.catch_up(|key| key.folder == shelf.folder);
        shelf.contents(&*self.storage)
    }

    pub fn discard(&self, mut place: ShelfPlace) {
        let Some(key) = place.key().cloned() else { return };
        place.vacate();
        let storage = self.storage.clone();
        self.writer.add(key, move || {
            place.tidy(&*storage);
            Ok(())
        });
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

    fn put_and_then<T: Stored>(&self, key: &Key, value: Arc<T>, then: impl Fn(&dyn Storage) + Send + 'static) {
        if self.problems.all().get(key).is_some_and(|problem| problem.forbids_writing) {
            return;
        }
        let (storage, problems, written) = (self.storage.clone(), self.problems.clone(), key.clone());
        self.writer.add(key.clone(), move || {
            if let Err(error) = storage.write(&written, value.to_json().into()) {
                problems.note(&written, format!("Changes will last only until you quit: {error}."), false);
                return Err(TryAgain);
            }
            problems.all().remove(&written);
            then(&*storage);
            Ok(())
        });
    }
}

fn text_from(storage: &dyn Storage, key: &Key) -> Result<Option<String>, String> {
    let bytes = storage.read(key).map_err(|error| error.to_string())?;
    Ok(bytes.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

fn read_from<T: Stored>(storage: &dyn Storage, key: &Key) -> Result<Option<T>, String> {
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::game::platform::{desktop::folders::Folders, storage::Folder};

    const SHELF: Shelf = Shelf { folder: Folder::Sub("notes"), kind: "note", capacity: 2 };

    struct Note(String);

    impl Stored for Note {
        fn to_json(&self) -> String {
            self.0.clone()
        }

        fn from_json(text: &str) -> Result<Self, Unreadable> {
            if text.is_empty() { Err("it is empty".into()) } else { Ok(Note(text.to_owned())) }
        }
    }

    fn store_in(home: &tempfile::TempDir) -> Store {
        Store::new(Folders { config: home.path().join("config"), data: home.path().to_owned() })
    }

    fn write(store: &Store, place: &mut ShelfPlace, text: &str) -> Vec<String> {
        store.shelve(SHELF, place, Note(text.to_owned()));
        store.list(SHELF).iter().map(|file| store.read_text(&file.key).unwrap().unwrap()).collect()
    }

    #[test]
    fn a_source_is_replaced_only_if_no_other_copy_has_changed_it() {
        let home = tempfile::tempdir().unwrap();
        let (one, other, mut first) = (store_in(&home), store_in(&home), ShelfPlace::default());
        write(&one, &mut first, "a");
        let mut stale = other.place_of(first.key().unwrap()).unwrap();
        write(&one, &mut first, "an hour later");
        assert_eq!(write(&other, &mut stale, "a!"), ["a!", "an hour later"]);
        let mut fresh = one.place_of(stale.key().unwrap()).unwrap();
        assert_eq!(write(&one, &mut fresh, "a!!"), ["a!!", "an hour later"]);
    }

    #[test]
    fn a_full_shelf_keeps_the_new_file_even_if_the_clock_was_set_back() {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("notes")).unwrap();
        for (name, text) in [("note-90000000000000.json", "later"), ("note-80000000000000.json", "late")] {
            fs::write(home.path().join("notes").join(name), text).unwrap();
        }
        assert_eq!(write(&store_in(&home), &mut default(), "now"), ["later", "now"]);
    }

    #[test]
    fn a_failed_write_or_read_is_tried_again() {
        let (home, key) = (tempfile::tempdir().unwrap(), Key::new(Folder::Config, "note.json"));
        let (store, folder) = (store_in(&home), home.path().join("config"));
        fs::write(&folder, "a file is in the folder's way").unwrap();
        store.put(&key, Note("kept".to_owned()));
        assert!(store.read_text(&key).is_err() && store.problem(&key).is_some());
        fs::remove_file(&folder).unwrap();
        drop(store);
        assert_eq!(fs::read_to_string(folder.join("note.json")).unwrap(), "kept");

        let store = store_in(&home);
        for (text, expected) in [("", ""), ("mended", "new")] {
            fs::write(folder.join("note.json"), text).unwrap();
            store.load::<Note>(&key);
            store.put(&key, Note("new".to_owned()));
            assert_eq!(store.read_text(&key).unwrap().unwrap(), expected);
        }
    }
}
