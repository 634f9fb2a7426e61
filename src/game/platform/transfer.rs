//! Users' files in and out, as jobs. Above this module a document is a name and bytes.

use bevy::prelude::*;

use super::{
    jobs::{Job, OneSlice, Slice, Work},
    location::Location,
    notice::{Notice, Report},
};
use crate::{
    files::{Document, FileError, disk},
    text::path_excerpt,
};

/// A document has been read, or made, and wants to be shown.
#[derive(Event)]
pub struct Opened(pub Option<Document>);

impl Opened {
    pub fn new(document: Document) -> Self {
        Self(Some(document))
    }
}

impl Location {
    pub fn open(self) -> Job {
        let label = format!("Opening {}", path_excerpt(self.name()));
        Job::start(label, OneSlice::new(move || disk::read(&self.0)?.into_document()), |read, commands| {
            if let Some(document) = commands.report(read) {
                commands.trigger(Opened::new(document));
            }
        })
    }

    /// Nothing is written until the bytes are complete, so a job that stops early leaves no file behind.
    pub fn save(self, contents: impl Work<Output = Result<Vec<u8>, FileError>>) -> Result<Job, FileError> {
        disk::check_destination(&self.0)?;
        let (label, done) =
            (format!("Saving {}", path_excerpt(self.name())), format!("Saved {}", path_excerpt(&self.0)));
        let job = Job::start(label, Saving { contents, location: self }, |saved, commands| {
            if commands.report(saved).is_some() {
                commands.trigger(Notice::news(done));
            }
        });
        Ok(job.that_saves())
    }
}

struct Saving<W> {
    contents: W,
    location: Location,
}

impl<W: Work<Output = Result<Vec<u8>, FileError>>> Work for Saving<W> {
    type Output = Result<(), FileError>;

    fn advance(&mut self) -> Slice {
        self.contents.advance()
    }

    fn finish(self) -> Self::Output {
        // It is logged here, because the game may have ended by now.
        self.contents
            .finish()
            .and_then(|bytes| disk::save(&self.location.0, bytes))
            .inspect_err(|error| error!("{error}"))
    }
}
