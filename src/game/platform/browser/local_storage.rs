//! Kept files as items of `localStorage`. That is small, but it alone can be written while a tab closes.

use std::{io, path::PathBuf};

use super::page;
use crate::{
    files::FileError,
    game::platform::storage::{Folder, Key, Stamp, Storage},
};

pub struct LocalStorage;

/// Other pages on the same host share the storage.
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
        let is_written = page::write_item(&item(key), &String::from_utf8_lossy(&bytes));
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

    fn stamp(&self, key: &Key) -> Option<Stamp> {
        page::read_item(&item(key)).map(Stamp::of)
    }

    fn path(&self, key: &Key) -> PathBuf {
        key.name.clone().into()
    }
}
