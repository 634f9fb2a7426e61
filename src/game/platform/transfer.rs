//! Opens and saves the user's files, as jobs. Above this module a document is a name and bytes.

use bevy::prelude::*;

use super::{
    jobs::{Job, OneSlice, Slice, Work},
    notice::{Notice, ReportError},
    system::location::Location,
};
use crate::{
    files::{Document, FileError, NamedBytes},
    text::path_excerpt,
};

/// A document has been read or made, and should be shown. The observer takes it out of the `Option`.
#[derive(Event)]
pub struct Opened(pub Option<Document>);

impl Opened {
    pub fn new(document: Document) -> Self {
        Self(Some(document))
    }
}

pub fn opening(name: &str, read: impl FnOnce() -> Result<NamedBytes, FileError> + Send + 'static) -> Job {
    let label = format!("Opening {}", path_excerpt(name));
    Job::start(label, OneSlice::new(move || read()?.into_document()), |read, commands| {
        if let Some(document) = commands.report(read) {
            commands.trigger(Opened::new(document));
        }
    })
}

/// Nothing is written until the bytes are complete, so a job that stops early leaves no file behind.
pub fn saving(location: Location, contents: impl Work<Output = Result<Vec<u8>, FileError>>) -> Result<Job, FileError> {
    location.check_destination()?;
    let label = format!("Saving {}", path_excerpt(location.name()));
    let done = format!("Saved {}", path_excerpt(location.text()));
    let job = Job::start(label, Saving { contents, location }, |saved, commands| {
        if commands.report(saved).is_some() {
            commands.trigger(Notice::news(done));
        }
    });
    Ok(job.that_saves())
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
        // Log the error here, because the game may have ended and be unable to show it.
        self.contents.finish().and_then(|bytes| self.location.write(bytes)).inspect_err(|error| error!("{error}"))
    }
}
