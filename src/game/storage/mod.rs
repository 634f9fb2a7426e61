//! Everything that touches files: what the game keeps by itself, and what the user opens and saves.

mod dialogs;
mod jobs;
mod screenshot;
mod store;

use std::path::PathBuf;

use bevy::prelude::*;
pub use dialogs::SaveAs;
pub use jobs::{Job, finish_jobs};
pub use store::{Folder, Store, Stored, keep};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((jobs::plugin, dialogs::plugin, screenshot::plugin));
}

/// What this computer offers. A missing folder means that nothing is kept.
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
