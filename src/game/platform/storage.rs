//! Where kept files lie: in the system's storage, or in memory until the game ends.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash},
    path::{Path, PathBuf},
    sync::Mutex,
};

use super::locked;
use crate::files::FileError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Folder {
    Config,
    Data,
    /// A folder inside the data folder.
    Sub(&'static str),
}

/// Names a kept file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub folder: Folder,
    pub name: String,
}

impl Key {
    pub fn new(folder: Folder, name: impl Into<String>) -> Self {
        Self { folder, name: name.into() }
    }
}

/// A value that changes whenever a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileRevision(u64);

impl FileRevision {
    pub fn of(properties: impl Hash) -> Self {
        Self(rustc_hash::FxBuildHasher.hash_one(properties))
    }
}

pub trait Storage: Send + Sync + 'static {
    /// Returns `None` if there is no such file.
    fn read(&self, key: &Key) -> Result<Option<Vec<u8>>, FileError>;
    /// Writes the whole file, or leaves it as it was.
    fn write(&self, key: &Key, bytes: Vec<u8>) -> Result<(), FileError>;
    fn rename(&self, key: &Key, new: &Key) -> Result<(), FileError>;
    /// Removes a file, and ignores any failure.
    fn remove(&self, key: &Key);
    /// Returns each file's name, and its size in bytes.
    fn list(&self, folder: Folder) -> Vec<(String, u64)>;
    /// Returns `None` if there is no such file.
    fn fingerprint(&self, key: &Key) -> Option<FileRevision>;
    /// Returns the path by which messages name the file.
    fn path(&self, key: &Key) -> PathBuf;
}

#[derive(Default)]
pub struct MemoryStorage(Mutex<HashMap<Key, Vec<u8>>>);

impl Storage for MemoryStorage {
    fn read(&self, key: &Key) -> Result<Option<Vec<u8>>, FileError> {
        Ok(locked(&self.0).get(key).cloned())
    }

    fn write(&self, key: &Key, bytes: Vec<u8>) -> Result<(), FileError> {
        locked(&self.0).insert(key.clone(), bytes);
        Ok(())
    }

    fn rename(&self, key: &Key, new: &Key) -> Result<(), FileError> {
        let bytes = locked(&self.0).remove(key);
        self.write(new, bytes.unwrap_or_default())
    }

    fn remove(&self, key: &Key) {
        locked(&self.0).remove(key);
    }

    fn list(&self, folder: Folder) -> Vec<(String, u64)> {
        let files = locked(&self.0);
        let in_folder = files.iter().filter(|(key, _)| key.folder == folder);
        in_folder.map(|(key, bytes)| (key.name.clone(), bytes.len() as u64)).collect()
    }

    fn fingerprint(&self, key: &Key) -> Option<FileRevision> {
        locked(&self.0).get(key).map(FileRevision::of)
    }

    fn path(&self, key: &Key) -> PathBuf {
        Path::new(&key.name).to_owned()
    }
}
