//! The services of the desktop.

use std::path::PathBuf;

use bevy::prelude::*;

#[derive(Resource, Clone)]
pub struct Host {
    /// Where the first file dialog starts.
    pub documents_folder: PathBuf,
    /// Whether there are file dialogs and a clipboard to try.
    pub has_desktop: bool,
}

impl Host {
    pub fn detect() -> Self {
        Self { documents_folder: dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default(), has_desktop: true }
    }
}
