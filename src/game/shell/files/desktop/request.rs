//! What a file is wanted for.

use crate::{
    files::FileError,
    game::{
        platform::{desktop::location::Location, jobs::Job},
        shell::{files::save_as::SaveAs, overlay::Overlay},
    },
};

pub enum FileRequest {
    Open,
    Save(SaveAs),
}

impl FileRequest {
    pub fn title(&self) -> &'static str {
        match self {
            FileRequest::Open => "Open a pattern, a replay, a level or a backup",
            FileRequest::Save(save) => save.title,
        }
    }

    pub fn card_after(&self) -> Overlay {
        match self {
            FileRequest::Open => Overlay::None,
            FileRequest::Save(save) => save.then_show,
        }
    }

    pub fn suggested_name(&self) -> String {
        match self {
            FileRequest::Open => String::new(),
            FileRequest::Save(save) => save.name_with(save.kind.extensions[0]),
        }
    }

    /// Adds the default extension to a name that is being saved to, if it has none.
    pub fn completed(&self, location: Location) -> Location {
        match self {
            FileRequest::Open => location,
            FileRequest::Save(save) => location.with_default_extension(save.kind.extensions[0]),
        }
    }

    pub fn check(&self, location: &Location) -> Result<(), FileError> {
        match self {
            FileRequest::Open => Ok(()),
            FileRequest::Save(save) => save.kind.check_name(location.name()),
        }
    }

    pub fn start(self, location: Location) -> Result<Job, FileError> {
        match self {
            FileRequest::Open => Ok(location.open()),
            FileRequest::Save(save) => save.start(location),
        }
    }
}
