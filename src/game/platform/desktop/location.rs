//! Where a user's file is. Above the platform, this stands in for a path.

use std::path::{Path, PathBuf};

use crate::{
    files::{FileError, NamedBytes, disk, is_named_as_a_pattern},
    game::platform::{jobs::Job, transfer::opening},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location(pub(super) PathBuf);

/// A file or a folder, in a folder's listing.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
    pub location: Location,
}

/// What exists at a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    File,
    Folder,
    Nothing,
    /// Neither the file nor its folder exists.
    NoFolder,
}

impl From<PathBuf> for Location {
    fn from(path: PathBuf) -> Self {
        Self(path)
    }
}

impl Location {
    /// Resolves a typed path against this folder. The path may be in quotes, or start with `~/`.
    pub fn resolve(&self, typed: &str) -> Location {
        let typed = typed.trim().trim_matches(['"', '\'']);
        let in_home = typed.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
        Self(in_home.unwrap_or_else(|| self.0.join(typed)))
    }

    pub fn open(self) -> Job {
        opening(&self.name(), move || self.read())
    }

    pub fn read(&self) -> Result<NamedBytes, FileError> {
        disk::read(&self.0)
    }

    /// Lists a folder: first the folders in it, and then the files whose names say that they hold a pattern.
    pub fn patterns_and_folders(&self) -> Result<Vec<Entry>, FileError> {
        let listing = self.0.read_dir().map_err(|error| FileError::opening(&self.0, error))?;
        let entry = |path: PathBuf| {
            let (is_folder, name) = (path.is_dir(), path.file_name()?.to_string_lossy().into_owned());
            let is_wanted = is_folder
                || path.is_file() && (is_named_as_a_pattern(&path) || path.extension() == Some("zip".as_ref()));
            (is_wanted && !name.starts_with('.')).then_some(Entry { name, is_folder, location: Self(path) })
        };
        let mut entries: Vec<Entry> = listing.flatten().filter_map(|item| entry(item.path())).collect();
        entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        Ok(entries)
    }

    /// Checks that a file could be saved here, before any long work is spent on its contents.
    pub fn check_destination(&self) -> Result<(), FileError> {
        disk::check_destination(&self.0)
    }

    pub fn write(&self, bytes: Vec<u8>) -> Result<(), FileError> {
        disk::save(&self.0, bytes)
    }

    pub fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the whole path.
    pub fn text(&self) -> String {
        self.0.display().to_string()
    }

    pub fn folder(&self) -> Option<Location> {
        self.0.parent().filter(|folder| folder.is_dir()).map(Path::to_owned).map(Self)
    }

    pub fn path_kind(&self) -> PathKind {
        if self.0.is_dir() || self.0.file_name().is_none() {
            PathKind::Folder
        } else if self.0.exists() {
            PathKind::File
        } else if self.folder().is_some() || self.0.parent() == Some(Path::new("")) {
            PathKind::Nothing
        } else {
            PathKind::NoFolder
        }
    }

    pub fn with_default_extension(mut self, extension: &str) -> Location {
        if self.0.extension().is_none() && self.path_kind() != PathKind::Folder {
            self.0.set_extension(extension);
        }
        self
    }
}
