//! What a file is wanted for.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    files::{FileError, FileKind},
    game::{
        platform::{
            jobs::{Job, OneSlice, Work},
            location::Location,
        },
        shell::overlay::Overlay,
    },
};

type Contents = Result<Vec<u8>, FileError>;

/// Asks where, and then saves in the background.
#[derive(Event, Clone)]
pub struct SaveAs {
    pub title: &'static str,
    pub suggested_name: String,
    pub kind: FileKind,
    /// The card to go back to.
    pub then_show: Overlay,
    start: Arc<dyn Fn(Location) -> Result<Job, FileError> + Send + Sync>,
}

impl SaveAs {
    /// `contents` gets the chosen name, and runs off the frame.
    pub fn new(
        title: &'static str,
        stem: &str,
        kind: FileKind,
        contents: impl Fn(&str) -> Contents + Send + Sync + 'static,
    ) -> Self {
        let contents = Arc::new(contents);
        Self::in_slices(title, stem, kind, move |name| {
            let contents = contents.clone();
            OneSlice::new(move || contents(&name))
        })
    }

    pub fn and_then_show(self, overlay: Overlay) -> Self {
        Self { then_show: overlay, ..self }
    }

    pub fn in_slices<W: Work<Output = Contents>>(
        title: &'static str,
        stem: &str,
        kind: FileKind,
        work: impl Fn(String) -> W + Send + Sync + 'static,
    ) -> Self {
        let start = move |location: Location| {
            let work = work(location.name());
            location.save(work)
        };
        Self {
            title,
            suggested_name: format!("{stem}.{}", kind.extensions[0]),
            kind,
            then_show: Overlay::NONE,
            start: Arc::new(start),
        }
    }
}

pub enum Request {
    Open,
    Save(SaveAs),
}

impl Request {
    pub fn title(&self) -> &'static str {
        match self {
            Request::Open => "Open a pattern, a replay or a level",
            Request::Save(save) => save.title,
        }
    }

    pub fn card_after(&self) -> Overlay {
        match self {
            Request::Open => Overlay::NONE,
            Request::Save(save) => save.then_show,
        }
    }

    pub fn suggested_name(&self) -> &str {
        match self {
            Request::Open => "",
            Request::Save(save) => &save.suggested_name,
        }
    }

    /// A name to save to gets the default extension if it has none.
    pub fn completed(&self, location: Location) -> Location {
        match self {
            Request::Open => location,
            Request::Save(save) => location.with_default_extension(save.kind.extensions[0]),
        }
    }

    pub fn check(&self, location: &Location) -> Result<(), FileError> {
        match self {
            Request::Open => Ok(()),
            Request::Save(save) => save.kind.check_name(location.name()),
        }
    }

    pub fn start(self, location: Location) -> Result<Job, FileError> {
        match self {
            Request::Open => Ok(location.open()),
            Request::Save(save) => (save.start)(location),
        }
    }
}
