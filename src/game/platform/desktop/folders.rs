//! Kept files in the user's folders.

use std::{fs, io, path::PathBuf};

use crate::{
    files::{FileError, disk},
    game::platform::storage::{FileRevision, Folder, Key, Storage},
};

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
        let folder = self.folder(key.folder);
        fs::create_dir_all(&folder).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                FileError::saving(&folder, io::Error::other("it is a file, and must be a folder"))
            }
            _ => FileError::saving(&folder, error),
        })?;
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

    fn fingerprint(&self, key: &Key) -> Option<FileRevision> {
        fs::metadata(self.path(key)).ok().map(|file| FileRevision::of((file.len(), file.modified().ok())))
    }

    fn path(&self, key: &Key) -> PathBuf {
        self.folder(key.folder).join(&key.name)
    }
}
