//! The one way in and out of what the game keeps. A file that cannot be read is renamed, never overwritten.

use std::{
    collections::{HashMap, HashSet},
    error::Error,
    sync::{Arc, Mutex, MutexGuard},
};

use bevy::prelude::*;

use super::{
    locked,
    notice::Notice,
    shelf::{Shelf, ShelfPlace, Shelved},
    storage::{Key, Storage},
    writer::{WriteFailed, Writer},
};
use crate::text::{path_excerpt, sentence};

/// The topic of notices that say whether saving works.
pub const SAVING: &str = "saving";

pub type Unreadable = Box<dyn Error + Send + Sync>;

/// A versioned JSON file. Each version has frozen structs of its own, and a conversion to the next version.
pub trait Stored: Sized + Send + Sync + 'static {
    /// Writes the newest version.
    fn to_json(&self) -> String;
    /// Reads any version.
    fn from_json(text: &str) -> Result<Self, Unreadable>;
}

#[derive(Resource)]
pub struct Store {
    storage: Arc<dyn Storage>,
    writer: Writer,
    problems: Problems,
}

#[derive(Clone, Default)]
struct Problems(Arc<Mutex<ProblemList>>);

#[derive(Default)]
struct ProblemList {
    unsaved: HashMap<Key, Unsaved>,
    /// Files that lack changes which the user has given up.
    outdated: HashSet<Key>,
    /// What the user has yet to be told, each with its topic.
    unreported: Vec<(String, &'static str)>,
}

/// A file whose last write failed.
struct Unsaved {
    cause: String,
    text: String,
}

impl Store {
    pub fn new(storage: impl Storage) -> Self {
        Self { storage: Arc::new(storage), writer: Writer::start(), problems: default() }
    }

    /// Returns `None` if there is no such file.
    pub fn read<T: Stored>(&self, key: &Key) -> Result<Option<T>, String> {
        self.writer.catch_up(|other| other == key);
        read_from(&*self.storage, key)
    }

    /// Returns a function that reads the file later, on any thread. A missing file is then an error.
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

    /// Returns the text that the file would hold if every write had worked.
    pub fn latest_text(&self, key: &Key) -> Result<Option<String>, String> {
        let stored = self.read_text(key);
        self.problems.list().unsaved.get(key).map_or(stored, |unsaved| Ok(Some(unsaved.text.clone())))
    }

    pub fn is_being_written(&self, key: &Key) -> bool {
        self.writer.is_pending(key)
    }

    /// Whether the file exists, and no change to it has failed to be written.
    pub fn is_saved(&self, key: &Key) -> bool {
        let (is_there, problems) = (self.place_of(key).is_some(), self.problems.list());
        is_there && !problems.unsaved.contains_key(key) && !problems.outdated.contains(key)
    }

    /// Returns the place for going on with an item that is on a shelf, or `None` if its file is missing.
    pub fn place_of(&self, key: &Key) -> Option<ShelfPlace> {
        self.writer.catch_up(|other| other == key);
        Some(ShelfPlace::read_from(key.clone(), self.storage.fingerprint(key)?))
    }

    /// Queues a write, which happens within about a second, or as the game ends.
    pub fn put<T: Stored>(&self, key: &Key, value: impl Into<Arc<T>>) {
        let value = value.into();
        self.write_later(key, move || value.to_json(), |_| {});
    }

    /// Queues a write to a file that other copies of the game write too. `update` gets what is stored at the moment of
    /// writing, and `then` runs once the write has worked. A file that cannot be parsed is renamed first.
    pub fn update<T: Stored>(
        &self,
        key: &Key,
        update: impl Fn(Option<T>) -> T + Send + 'static,
        then: impl Fn() + Send + 'static,
    ) {
        let (own, storage, problems) = (key.clone(), self.storage.clone(), self.problems.clone());
        self.writer.add(key.clone(), move || {
            let stored = match read_from::<T>(&*storage, &own) {
                Err(damage) if storage.fingerprint(&own).is_some() => set_aside(&*storage, &own)
                    .inspect(|name| problems.report(format!("{} It is now {name}.", sentence(damage)), "damaged file"))
                    .map(|_| None),
                read => read,
            };
            let (stored, is_free) = stored.map_or_else(|cause| (None, Err(cause)), |stored| (stored, Ok(())));
            let text = update(stored).to_json();
            problems.record_write(&own, is_free.and_then(|()| write(&*storage, &own, &text)), text).map(|()| then())
        });
    }

    /// Writes a file as it is, unless there is one of that name. Returns whether it was new.
    pub fn add_text(&self, key: &Key, text: &str) -> bool {
        let (is_new, text) = (self.place_of(key).is_none(), text.to_owned());
        if is_new {
            self.write_later(key, move || text.clone(), |_| {});
        }
        is_new
    }

    /// Writes an item to a shelf, and only then removes its older files and any that the shelf has no room for.
    pub fn shelve<T: Stored>(&self, shelf: Shelf, place: &mut ShelfPlace, value: impl Into<Arc<T>>) {
        let key = place.claim(shelf);
        place.former.iter().for_each(|former| self.give_up(former));
        let (place, own, value) = (place.clone(), key.clone(), value.into());
        self.write_later(
            &key,
            move || value.to_json(),
            move |storage| {
                place.remove_older_files(storage);
                // Spare the new file by its key. Its time may not be the latest, if the clock was set back.
                let others = shelf.contents(storage).into_iter().filter(|other| other.key != own);
                others.skip(shelf.capacity - 1).for_each(|old| storage.remove(&old.key));
            },
        );
    }

    /// Lists a shelf's files, newest first.
    pub fn list(&self, shelf: Shelf) -> Vec<Shelved> {
        self.writer.catch_up(|key| key.folder == shelf.folder);
        shelf.contents(&*self.storage)
    }

    pub fn delete(&self, key: &Key) {
        self.give_up(key);
        self.writer.catch_up(|other| other == key);
        self.storage.remove(key);
    }

    pub fn discard(&self, mut place: ShelfPlace) {
        let Some(key) = place.key().cloned() else { return };
        place.vacate();
        self.give_up(&key);
        let storage = self.storage.clone();
        self.writer.add(key, move || {
            place.remove_older_files(&*storage);
            Ok(())
        });
    }

    /// Returns each file whose last write failed, with the cause.
    pub fn unsaved(&self) -> Vec<(Key, String)> {
        let list = self.problems.list();
        let mut unsaved: Vec<_> = list.unsaved.iter().map(|(key, file)| (key.clone(), file.cause.clone())).collect();
        unsaved.sort_by(|one, other| one.1.cmp(&other.1));
        unsaved
    }

    /// Writes everything now, and tries again what has failed. Returns whether all is saved.
    pub fn flush(&self) -> bool {
        self.writer.retry();
        self.writer.catch_up(|_| true);
        self.problems.list().unsaved.is_empty()
    }

    /// Stops retrying the failed writes. A file is tried again only when it next changes.
    pub fn give_up_unsaved(&self) {
        for (key, _) in self.unsaved() {
            self.give_up(&key);
            self.problems.list().outdated.insert(key);
        }
    }

    fn give_up(&self, key: &Key) {
        self.writer.forget(key);
        self.problems.list().unsaved.remove(key);
    }

    /// Renames a file out of the way, so that saving can go on. Returns its new name.
    pub fn set_aside(&self, key: &Key) -> Result<String, String> {
        set_aside(&*self.storage, key)
    }

    fn write_later(
        &self,
        key: &Key,
        text: impl Fn() -> String + Send + 'static,
        then: impl Fn(&dyn Storage) + Send + 'static,
    ) {
        let (own, storage, problems) = (key.clone(), self.storage.clone(), self.problems.clone());
        self.writer.add(key.clone(), move || {
            let text = text();
            problems.record_write(&own, write(&*storage, &own, &text), text).map(|()| then(&*storage))
        });
    }
}

fn write(storage: &dyn Storage, key: &Key, text: &str) -> Result<(), String> {
    storage.write(key, text.into()).map_err(|error| error.to_string())
}

fn set_aside(storage: &dyn Storage, key: &Key) -> Result<String, String> {
    let numbered = |number: u32| Key::new(key.folder, key.name.replace(".json", &format!(".old-{number}.json")));
    let spare = (1..).map(numbered).find(|spare| storage.fingerprint(spare).is_none()).ok_or("no name is free")?;
    storage.rename(key, &spare).map_err(|error| error.to_string())?;
    Ok(path_excerpt(storage.path(&spare)))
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
    fn list(&self) -> MutexGuard<'_, ProblemList> {
        locked(&self.0)
    }

    fn report(&self, problem: String, topic: &'static str) {
        warn!("{problem}");
        self.list().unreported.push((problem, topic));
    }

    /// Records whether a write worked. The user is told of a failure only if no other file is unsaved already.
    fn record_write(&self, key: &Key, outcome: Result<(), String>, text: String) -> Result<(), WriteFailed> {
        let Err(cause) = outcome else {
            let mut list = self.list();
            list.unsaved.remove(key);
            list.outdated.remove(key);
            return Ok(());
        };
        if self.list().unsaved.is_empty() {
            self.report(format!("Your latest changes are not saved: {cause}."), SAVING);
        }
        self.list().unsaved.insert(key.clone(), Unsaved { cause, text });
        Err(WriteFailed)
    }
}

pub fn report_problems(mut commands: Commands, store: Res<Store>) {
    for (problem, topic) in store.problems.list().unreported.drain(..) {
        commands.trigger(Notice::problem(problem).about(topic));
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
    fn a_failed_write_is_tried_again() {
        let (home, key) = (tempfile::tempdir().unwrap(), Key::new(Folder::Config, "note.json"));
        let (store, folder) = (store_in(&home), home.path().join("config"));
        fs::write(&folder, "a file is in the folder's way").unwrap();
        store.put(&key, Note("kept".to_owned()));
        assert!(!store.flush() && store.unsaved().len() == 1 && !store.is_saved(&key));
        assert_eq!(store.latest_text(&key).unwrap().unwrap(), "kept");
        fs::remove_file(&folder).unwrap();
        drop(store);
        assert_eq!(fs::read_to_string(folder.join("note.json")).unwrap(), "kept");
    }

    #[test]
    fn an_update_builds_on_what_is_stored_and_sets_a_damaged_file_aside() {
        let (home, key) = (tempfile::tempdir().unwrap(), Key::new(Folder::Data, "note.json"));
        let store = store_in(&home);
        for (stored, expected) in [("old", "old, new"), ("", "nothing, new")] {
            fs::write(home.path().join("note.json"), stored).unwrap();
            store.update(&key, |old: Option<Note>| Note(old.map_or("nothing".into(), |old| old.0) + ", new"), || {});
            assert_eq!(store.read_text(&key).unwrap().unwrap(), expected);
        }
        assert!(home.path().join("note.old-1.json").exists());
    }
}
