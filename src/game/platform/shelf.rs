//! The latest few files of one kind. Each is named by its time, so two copies of the game never write the same one.

use std::sync::atomic::{AtomicI64, Ordering};

use jiff::{Timestamp, tz::TimeZone};

use super::storage::{FileRevision, Folder, Key, Storage};

/// A set of files with names like `watched-1798180000000.json`. Other files in its folder are left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shelf {
    pub folder: Folder,
    pub kind: &'static str,
    pub capacity: usize,
}

#[derive(Clone)]
pub struct Shelved {
    pub key: Key,
    pub time: Timestamp,
    pub bytes: u64,
}

impl Shelf {
    fn new_key(self) -> Key {
        static LATEST: AtomicI64 = AtomicI64::new(0);
        LATEST.fetch_max(Timestamp::now().as_millisecond(), Ordering::Relaxed);
        Key::new(self.folder, format!("{}-{}.json", self.kind, LATEST.fetch_add(1, Ordering::Relaxed)))
    }

    /// Returns the key for a file's name, or `None` if the name does not belong to this shelf.
    pub fn key_named(self, name: &str) -> Option<Key> {
        self.time_of(name).map(|_| Key::new(self.folder, name))
    }

    /// Lists the shelf's files, newest first.
    pub(super) fn contents(self, storage: &dyn Storage) -> Vec<Shelved> {
        let recognise = |(name, bytes): (String, u64)| {
            Some(Shelved { time: self.time_of(&name)?, key: Key::new(self.folder, name), bytes })
        };
        let mut contents: Vec<_> = storage.list(self.folder).into_iter().filter_map(recognise).collect();
        contents.sort_by_key(|shelved| std::cmp::Reverse(shelved.time));
        contents
    }

    fn time_of(self, name: &str) -> Option<Timestamp> {
        let milliseconds = name.strip_prefix(self.kind)?.strip_prefix('-')?.strip_suffix(".json")?;
        Timestamp::from_millisecond(milliseconds.parse().ok()?).ok()
    }
}

impl Shelved {
    pub fn date(&self) -> String {
        self.time.to_zoned(TimeZone::system()).strftime("%-d %b %Y, %H:%M").to_string()
    }
}

/// Tracks the files of one item that goes on changing, such as a drawing.
#[derive(Clone, Default)]
pub struct ShelfPlace {
    own: Option<(Shelf, Key)>,
    /// The file that the item was read from. It is never written to, since another copy of the game may be using it.
    source: Option<(Key, FileRevision)>,
    /// Files that this copy wrote for the item earlier. They are removed after the next write.
    pub(super) former: Vec<Key>,
}

impl ShelfPlace {
    pub(super) fn read_from(source: Key, fingerprint: FileRevision) -> Self {
        Self { source: Some((source, fingerprint)), ..Self::default() }
    }

    /// Returns the key of the item's newest file.
    pub fn key(&self) -> Option<&Key> {
        self.own.as_ref().map(|(_, key)| key).or(self.source.as_ref().map(|(key, _)| key))
    }

    /// Returns the key to write to. A new one is made if the item has no file of its own on this shelf.
    pub fn claim(&mut self, shelf: Shelf) -> Key {
        self.former.extend(self.own.take_if(|(own, _)| *own != shelf).map(|(_, key)| key));
        self.own.get_or_insert_with(|| (shelf, shelf.new_key())).1.clone()
    }

    /// Makes the next write go to a new file, so that the item becomes the newest on its shelf.
    pub fn vacate(&mut self) {
        self.former.extend(self.own.take().map(|(_, key)| key));
    }

    /// Removes the item's older files, except a source that another copy of the game has changed since.
    pub(super) fn remove_older_files(&self, storage: &dyn Storage) {
        let unchanged = self.source.iter().filter(|(key, fingerprint)| storage.fingerprint(key) == Some(*fingerprint));
        unchanged.map(|(key, _)| key).chain(&self.former).for_each(|key| storage.remove(key));
    }
}
