//! The folders and services of the computer that the game runs on.

use std::path::PathBuf;

use bevy::prelude::*;

/// A missing folder means that nothing is kept.
#[derive(Resource, Clone, Default)]
pub struct Host {
    pub config_folder: Option<PathBuf>,
    pub data_folder: Option<PathBuf>,
    /// Where the first file dialog starts.
    pub documents_folder: Option<PathBuf>,
    /// Whether there are file dialogs and a clipboard to try.
    pub has_desktop: bool,
}

impl Host {
    pub fn detect() -> Self {
        let ours = |folder: Option<PathBuf>| folder.map(|folder| folder.join("beaconfall"));
        Self {
            config_folder: ours(dirs::config_dir()),
            data_folder: ours(dirs::data_dir()),
            documents_folder: dirs::document_dir().or_else(dirs::home_dir),
            has_desktop: true,
        }
    }
}
