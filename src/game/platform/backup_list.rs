//! The list of everything that the game stores, for exporting and importing backups.

use bevy::prelude::*;

use super::{
    shelf::Shelf,
    storage::{Folder, Key},
    store::Store,
};
use crate::files::Backup;

#[derive(Resource, Default)]
pub struct BackupList {
    files: Vec<(Key, OnImport)>,
    shelves: Vec<Shelf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnImport {
    /// The module that owns the file observes [`Import`], and merges the two.
    Merge,
    AddIfMissing,
}

/// A file from a backup, to be merged with the one that is here.
#[derive(Event)]
pub struct Import {
    pub key: Key,
    pub text: String,
}

pub trait AddToBackup {
    fn back_up_file(&mut self, key: Key, on_import: OnImport) -> &mut Self;
    fn back_up_shelf(&mut self, shelf: Shelf) -> &mut Self;
}

impl AddToBackup for App {
    fn back_up_file(&mut self, key: Key, on_import: OnImport) -> &mut Self {
        self.world_mut().get_resource_or_init::<BackupList>().files.push((key, on_import));
        self
    }

    fn back_up_shelf(&mut self, shelf: Shelf) -> &mut Self {
        self.world_mut().get_resource_or_init::<BackupList>().shelves.push(shelf);
        self
    }
}

fn name_in_backup(Key { folder, name }: &Key) -> String {
    match folder {
        Folder::Config | Folder::Data => name.clone(),
        Folder::Sub(folder) => format!("{folder}/{name}"),
    }
}

impl BackupList {
    /// Makes a backup of every listed file, including changes that could not be saved.
    pub fn export(&self, store: &Store) -> Result<Backup, String> {
        let shelved = self.shelves.iter().flat_map(|&shelf| store.list(shelf)).map(|file| file.key);
        let unsaved = store.unsaved().into_iter().map(|(key, _)| key);
        let mut backup = Backup::default();
        for key in self.files.iter().map(|(key, _)| key.clone()).chain(shelved).chain(unsaved) {
            // Skip a read error if the file does not exist, as when another file has its folder's name.
            let text =
                store.latest_text(&key).or_else(|cause| store.place_of(&key).map_or(Ok(None), |_| Err(cause)))?;
            backup.0.extend(text.map(|text| (name_in_backup(&key), text)));
        }
        Ok(backup)
    }

    /// Replaces no file, and writes only to names that are listed. Returns how many files were added to shelves.
    pub fn import(&self, backup: Backup, store: &Store, commands: &mut Commands) -> u64 {
        let mut added = 0;
        for (name, text) in backup.0 {
            let last_part = name.rsplit('/').next().unwrap_or_default();
            let shelved = self.shelves.iter().find_map(|shelf| shelf.key_named(last_part));
            match self.files.iter().find(|(key, _)| name_in_backup(key) == name) {
                Some((key, OnImport::Merge)) => commands.trigger(Import { key: key.clone(), text }),
                Some((key, OnImport::AddIfMissing)) => _ = store.add_text(key, &text),
                None => added += u64::from(shelved.is_some_and(|key| store.add_text(&key, &text))),
            }
        }
        added
    }
}
