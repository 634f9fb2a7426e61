//! Why a file could not be opened or saved.

use std::{io, path::Path};

use super::link::LinkError;
use crate::{
    campaign::ScenarioError,
    duel::{ReplayError, design::DesignError},
    json::JsonError,
    life::{PlaneFull, RuleFileError},
    pattern::{Fault, MAX_FILE_BYTES, PatternError},
    puzzle::level::LevelError,
    search::SearchFileError,
    text::path_excerpt,
};

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {name}: {cause}")]
pub struct FileError {
    verb: &'static str,
    name: String,
    cause: Cause,
}

impl FileError {
    pub fn opening(name: impl AsRef<Path>, cause: impl Into<Cause>) -> Self {
        Self { verb: "open", name: path_excerpt(name), cause: cause.into() }
    }

    pub fn saving(name: impl AsRef<Path>, cause: impl Into<Cause>) -> Self {
        Self { verb: "save", name: path_excerpt(name), cause: cause.into() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{}", plain_words(.0))]
    Io(#[from] io::Error),
    #[error(transparent)]
    Text(#[from] Fault),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    Plane(#[from] PlaneFull),
    #[error(transparent)]
    Rule(#[from] RuleFileError),
    #[error("it is a zip that is damaged, locked or packed in an unusual way ({0})")]
    Zip(#[from] zip::result::ZipError),
    #[error("its first line calls the rule {0}; the file's name and that one must be the same")]
    OtherRuleName(String),
    #[error("in {0}: {1}")]
    InZip(String, Box<Cause>),
    #[error("the zip is over the limit of 20,000 files")]
    TooManyEntries,
    #[error("the zip holds no pattern and no rule")]
    NothingInZip,
    #[error("the zip holds only a Golly script, which only Golly can run; run it there, and save the result as RLE")]
    OnlyScripts,
    #[error("it is a rule, not a {0}; put it beside a pattern that names it, or open it in the window")]
    IsRule(&'static str),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Arena(#[from] ScenarioError),
    #[error(transparent)]
    Design(#[from] DesignError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("it is a damaged search: {0}")]
    Search(#[from] SearchFileError),
    #[error("it is a damaged backup: {0}")]
    Backup(JsonError),
    #[error("it is a backup, not a {0}; open it in the window")]
    IsBackup(&'static str),
    #[error("it looks like an arena, not a {0}; open it in the window")]
    IsArena(&'static str),
    #[error("it looks like an AI's design, not a {0}; try `beaconfall duel --left-design`")]
    IsDesign(&'static str),
    #[error("it looks like a search, not a {0}; try `beaconfall search --keep`")]
    IsSearch(&'static str),
    #[error("it looks like a replay, not a {0}; try `beaconfall replay`")]
    IsReplay(&'static str),
    #[error("it looks like a level, not a {0}; try `beaconfall puzzle`")]
    IsLevel(&'static str),
    #[error("{what} cannot be written as .{extension}; end the name in {instead}")]
    WrongFormat { what: &'static str, extension: String, instead: String },
    #[error("gzip is limited to {} MB before packing; leave out the .gz", MAX_FILE_BYTES >> 20)]
    TooLargeForGzip,
}

fn plain_words(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::NotADirectory => "part of its path is not a folder".to_owned(),
        io::ErrorKind::PermissionDenied => "permission is denied, or it is read-only".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::InvalidFilename => "its name is too long, or not allowed".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
