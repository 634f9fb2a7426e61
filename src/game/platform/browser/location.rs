//! Where a file is saved: among the browser's downloads.

use super::page;
use crate::files::FileError;

/// The name of the file to download.
#[derive(Clone)]
pub struct Location(pub String);

impl Location {
    pub fn name(&self) -> String {
        self.0.clone()
    }

    pub fn text(&self) -> String {
        format!("{} as a download", self.0)
    }

    pub fn check_destination(&self) -> Result<(), FileError> {
        Ok(())
    }

    pub fn write(&self, bytes: Vec<u8>) -> Result<(), FileError> {
        page::download(&self.0, &bytes);
        Ok(())
    }
}
