//! What a file is wanted for.

use crate::{
    files::FileError,
    game::{
        platform::{desktop::location::Location, jobs::Job},
        shell::{files::save_as::SaveAs, overlay::Overlay},
    },
};

pub enum Request {
    Open,
    Save(SaveAs),
}

impl Request {
    pub fn title(&self) -> &'static str {
        match self {
            Request::Open => "Open a pattern, a replay, a level or a backup",
            Request::Save(save) => save.title,
        }
    }

    pub fn card_after(&self) -> Overlay {
        match self {
            Request::Open => Overlay::None,
            Request::Save(save) => save.then_show,
        }
    }

    pub fn suggested_name(&self) -> String {
        match self {
            Request::Open => String::new(),
            Request::Save(save) => save.name_with(save.kind.extensions[0]),
        }
    }

    /// Adds the default extension to a name that is being saved to, if it has none.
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
            Request::Save(save) => save.start(location),
        }
    }
}
