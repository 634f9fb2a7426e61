//! Kept files as items of `localStorage`. That is small, but it alone can be written while a tab closes.

use std::{io, path::PathBuf};

use super::page;
use crate::{
    files::FileError,
    game::platform::storage::{FileRevision, Folder, Key, Storage},
};

pub struct LocalStorage;

/// An item that holds back some space. Drawings and matches may grow only while it exists, and it is removed when the
/// small files that hold stars, the record and the settings need the space.
const RESERVE: &str = "beaconfall/reserve";
const RESERVE_LENGTH: usize = 400_000;

/// Returns whether the reserve exists, after making it if it was missing and there is room.
fn has_reserve() -> bool {
    !page::items_under(RESERVE).is_empty() || page::write_item(RESERVE, &" ".repeat(RESERVE_LENGTH))
}

/// Returns the start of a folder's keys. It names the game, since other pages on the host share the storage.
fn prefix(folder: Folder) -> String {
    match folder {
        Folder::Config => "beaconfall/config/".to_owned(),
        Folder::Data => "beaconfall/data/".to_owned(),
        Folder::Sub(name) => format!("beaconfall/{name}/"),
    }
}

fn item(key: &Key) -> String {
    prefix(key.folder) + &key.name
}

impl Storage for LocalStorage {
    fn read(&self, key: &Key) -> Result<Option<Vec<u8>>, FileError> {
        Ok(page::read_item(&item(key)).map(String::into_bytes))
    }

    fn write(&self, key: &Key, bytes: Vec<u8>) -> Result<(), FileError> {
        let (item, text) = (item(key), String::from_utf8_lossy(&bytes));
        let is_progress = !matches!(key.folder, Folder::Sub(_)) && text.len() < RESERVE_LENGTH / 2;
        let is_written = if is_progress {
            page::write_item(&item, &text) || {
                page::remove_item(RESERVE);
                page::write_item(&item, &text)
            }
        } else {
            let shrinks = || page::read_item(&item).is_some_and(|old| text.len() <= old.len());
            (has_reserve() || shrinks()) && page::write_item(&item, &text)
        };
        let full = || FileError::saving(&key.name, io::Error::other("the browser's storage is full"));
        is_written.then_some(()).ok_or_else(full)
    }

    fn rename(&self, key: &Key, new: &Key) -> Result<(), FileError> {
        self.write(new, self.read(key)?.unwrap_or_default())?;
        self.remove(key);
        Ok(())
    }

    fn remove(&self, key: &Key) {
        page::remove_item(&item(key));
    }

    fn list(&self, folder: Folder) -> Vec<(String, u64)> {
        let describe = |name: String| {
            let text = page::read_item(&item(&Key::new(folder, &name)))?;
            Some((name, text.len() as u64))
        };
        page::items_under(&prefix(folder)).into_iter().filter_map(describe).collect()
    }

    fn fingerprint(&self, key: &Key) -> Option<FileRevision> {
        page::read_item(&item(key)).map(FileRevision::of)
    }

    fn path(&self, key: &Key) -> PathBuf {
        key.name.clone().into()
    }
}
