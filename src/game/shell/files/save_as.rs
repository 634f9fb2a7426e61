//! Something to be saved, once it is known where.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    files::{FileError, FileKind},
    game::{
        platform::{
            jobs::{Job, OneSlice, Work},
            system::location::Location,
            transfer::saving,
        },
        shell::overlay::Overlay,
    },
};

type BytesToSave = Result<Vec<u8>, FileError>;

/// Asks where, and then saves in the background.
#[derive(Event, Clone)]
pub struct SaveAs {
    pub title: &'static str,
    stem: String,
    pub kind: FileKind,
    /// The card to go back to afterwards.
    pub then_show: Overlay,
    start: Arc<dyn Fn(Location) -> Result<Job, FileError> + Send + Sync>,
}

impl SaveAs {
    /// `contents` makes the file's bytes from its chosen name, and runs off the frame.
    pub fn new(
        title: &'static str,
        stem: &str,
        kind: FileKind,
        contents: impl Fn(&str) -> BytesToSave + Send + Sync + 'static,
    ) -> Self {
        let contents = Arc::new(contents);
        Self::in_slices(title, stem, kind, move |name| {
            let contents = contents.clone();
            OneSlice::new(move || contents(&name))
        })
    }

    pub fn name_with(&self, extension: &str) -> String {
        format!("{}.{extension}", self.stem)
    }

    pub fn start(&self, location: Location) -> Result<Job, FileError> {
        (self.start)(location)
    }

    pub fn and_then_show(self, overlay: Overlay) -> Self {
        Self { then_show: overlay, ..self }
    }

    pub fn in_slices<W: Work<Output = BytesToSave>>(
        title: &'static str,
        stem: &str,
        kind: FileKind,
        work: impl Fn(String) -> W + Send + Sync + 'static,
    ) -> Self {
        let start = move |location: Location| {
            let work = work(location.name());
            saving(location, work)
        };
        Self { title, stem: stem.to_owned(), kind, then_show: Overlay::None, start: Arc::new(start) }
    }
}
