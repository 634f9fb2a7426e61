//! The services of the desktop.

use bevy::prelude::*;

use super::location::Location;

#[derive(Resource, Clone)]
pub struct Host {
    /// Where the first file dialog starts.
    pub documents_folder: Location,
    /// Whether there are file dialogs and a clipboard to try.
    pub has_desktop: bool,
}

impl Host {
    pub fn detect() -> Self {
        Self {
            documents_folder: dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default().into(),
            has_desktop: true,
        }
    }
}
