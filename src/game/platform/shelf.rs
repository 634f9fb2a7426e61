//! The latest few files of one kind. Each is named by its time, so two copies of the game never write the same one.

use std::sync::atomic::{AtomicI64, Ordering};

use jiff::{Timestamp, tz::TimeZone};

use super::storage::{Folder, Key, Storage};

/// Its files are named like `watched-1798180000000.json`. Those with other names are left alone.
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

    /// `None` unless the name is one of this shelf's.
    pub fn key_named(self, name: &str) -> Option<Key> {
        self.time_of(name).map(|_| Key::new(self.folder, name))
    }

    /// Newest first.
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

/// The file of something that goes on changing, such as a drawing.
#[derive(Clone, Default)]
pub struct ShelfPlace {
    own: Option<(Shelf, Key)>,
    /// The file that it was read from. It is never written to, because another copy may have read it too.
    source: Option<Key>,
}

impl ShelfPlace {
    pub fn read_from(source: Key) -> Self {
        Self { own: None, source: Some(source) }
    }

    /// Its files, the newest first.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.own.iter().map(|(_, key)| key).chain(&self.source)
    }

    /// The key to write to, and the file that this replaces.
    pub(super) fn claim(&mut self, shelf: Shelf) -> (Key, Option<Key>) {
        if let Some((_, key)) = self.own.take_if(|(own, _)| *own != shelf) {
            self.source = Some(key);
        }
        (self.own.get_or_insert_with(|| (shelf, shelf.new_key())).1.clone(), self.source.clone())
    }
}
