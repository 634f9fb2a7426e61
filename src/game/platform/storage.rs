//! Where kept files lie: in the user's folders, or in memory until the game ends.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use crate::files::{FileError, disk};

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

/// Changes whenever a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

pub trait Storage: Send + Sync + 'static {
    /// `None` if there is no such file.
    fn read(&self, key: &Key) -> Result<Option<Vec<u8>>, FileError>;
    /// All of it or nothing.
    fn write(&self, key: &Key, bytes: Vec<u8>) -> Result<(), FileError>;
    fn rename(&self, key: &Key, new: &Key) -> Result<(), FileError>;
    /// A file that will not go is left.
    fn remove(&self, key: &Key);
    /// Each file's name, and its size in bytes.
    fn list(&self, folder: Folder) -> Vec<(String, u64)>;
    /// `None` if there is no such file.
    fn stamp(&self, key: &Key) -> Option<Stamp>;
    /// For messages.
    fn path(&self, key: &Key) -> PathBuf;
}

pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Option<Self> {
        Some(Self { config: dirs::config_dir()?.join("beaconfall"), data: dirs::data_dir()?.join("beaconfall") })
    }

    fn folder(&self, folder: Folder) -> PathBuf {
        match folder {
            Folder::Config => self.config.clone(),
            Folder::Data => self.data.clone(),
            Folder::Sub(name) => self.data.join(name),
        }
    }
}

impl Storage for Folders {
    fn read(&self, key: &Key) -> Result<Option<Vec<u8>>, FileError> {
        match fs::read(self.path(key)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| FileError::opening(self.path(key), error)),
        }
    }

    fn write(&self, key: &Key, bytes: Vec<u8>) -> Result<(), FileError> {
        fs::create_dir_all(self.folder(key.folder)).map_err(|error| FileError::saving(self.path(key), error))?;
        disk::save(&self.path(key), bytes)
    }

    fn rename(&self, key: &Key, new: &Key) -> Result<(), FileError> {
        fs::rename(self.path(key), self.path(new)).map_err(|error| FileError::saving(self.path(new), error))
    }

    fn remove(&self, key: &Key) {
        let _ = fs::remove_file(self.path(key));
    }

    fn list(&self, folder: Folder) -> Vec<(String, u64)> {
        let describe =
            |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.len()));
        fs::read_dir(self.folder(folder)).into_iter().flatten().flatten().filter_map(describe).collect()
    }

    fn stamp(&self, key: &Key) -> Option<Stamp> {
        fs::metadata(self.path(key)).ok().map(|file| Stamp { bytes: file.len(), modified: file.modified().ok() })
    }

    fn path(&self, key: &Key) -> PathBuf {
        self.folder(key.folder).join(&key.name)
    }
}

#[derive(Default)]
pub struct Memory(Mutex<HashMap<Key, Vec<u8>>>);

impl Memory {
    fn files(&self) -> MutexGuard<'_, HashMap<Key, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Memory {
    fn read(&self, key: &Key) -> Result<Option<Vec<u8>>, FileError> {
        Ok(self.files().get(key).cloned())
    }

    fn write(&self, key: &Key, bytes: Vec<u8>) -> Result<(), FileError> {
        self.files().insert(key.clone(), bytes);
        Ok(())
    }

    fn rename(&self, key: &Key, new: &Key) -> Result<(), FileError> {
        let bytes = self.files().remove(key);
        self.write(new, bytes.unwrap_or_default())
    }

    fn remove(&self, key: &Key) {
        self.files().remove(key);
    }

    fn list(&self, folder: Folder) -> Vec<(String, u64)> {
        let files = self.files();
        let in_folder = files.iter().filter(|(key, _)| key.folder == folder);
        in_folder.map(|(key, bytes)| (key.name.clone(), bytes.len() as u64)).collect()
    }

    fn stamp(&self, key: &Key) -> Option<Stamp> {
        self.files().get(key).map(|bytes| Stamp { bytes: bytes.len() as u64, modified: None })
    }

    fn path(&self, key: &Key) -> PathBuf {
        Path::new(&key.name).to_owned()
    }
}
