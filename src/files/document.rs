//! From a name and bytes to a pattern, a replay or a level, and back.

use std::path::Path;

use super::{
    error::{Cause, FileError},
    kind::format_extension,
};
use crate::{
    duel::Replay,
    life::{PlaneFull, Universe},
    pattern::{self, Format, Notes, Pattern},
    puzzle::level::Level,
};

/// A file's contents, wherever they came from.
pub struct NamedBytes {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Anything that the window can open.
#[derive(Clone, Debug)]
pub enum Document {
    Pattern {
        universe: Universe,
        notes: Notes,
        /// What was not taken as the file has it.
        warnings: Vec<String>,
    },
    Replay(Box<Replay>),
    /// A match that goes on from the end of this replay.
    Match(Box<Replay>),
    Level(Box<Level>),
}

impl Document {
    pub fn of_pattern(pattern: Pattern) -> Result<Self, PlaneFull> {
        let universe = pattern.to_universe()?;
        Ok(Document::Pattern { warnings: pattern.warnings(&universe), universe, notes: pattern.notes })
    }
}

impl NamedBytes {
    pub fn into_document(self) -> Result<Document, FileError> {
        let stem =
            Path::new(self.name.trim_end_matches(".gz")).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.parse(|text| {
            if Level::is_level(&text) {
                return Ok(Document::Level(Box::new(Level::from_json(&text)?)));
            } else if Replay::is_replay(&text) {
                return Ok(Document::Replay(Box::new(Replay::from_json(&text)?)));
            }
            let mut pattern = Pattern::parse(&text)?;
            drop(text);
            if pattern.notes.name.is_none() {
                pattern.notes.set_name(&stem);
            }
            Ok(Document::of_pattern(pattern)?)
        })
    }

    pub fn into_pattern(self) -> Result<Pattern, FileError> {
        self.parse(|text| match text {
            _ if Level::is_level(&text) => Err(Cause::IsLevel("pattern")),
            _ if Replay::is_replay(&text) => Err(Cause::IsReplay("pattern")),
            _ => Ok(Pattern::parse(&text)?),
        })
    }

    pub fn into_replay(self) -> Result<Replay, FileError> {
        self.parse(
            |text| if Level::is_level(&text) { Err(Cause::IsLevel("replay")) } else { Ok(Replay::from_json(&text)?) },
        )
    }

    pub fn into_level(self) -> Result<Level, FileError> {
        self.parse(|text| match Level::from_json(&text) {
            Err(_) if text.contains("\"moves\"") => Err(Cause::IsReplay("level")),
            read => Ok(read?),
        })
    }

    fn parse<T>(self, parse: impl FnOnce(String) -> Result<T, Cause>) -> Result<T, FileError> {
        let parsed = pattern::decode(self.bytes).map_err(Cause::from).and_then(parse);
        parsed.map_err(|cause| FileError::opening(self.name, cause))
    }
}

/// Plaintext if the name ends in `.cells`, macrocell for `.mc`, and otherwise RLE.
pub fn pattern_bytes(name: impl AsRef<Path>, pattern: &Pattern) -> Result<Vec<u8>, FileError> {
    let format = Format::for_extension(format_extension(name.as_ref()).as_deref());
    pattern.to_text(format).map(String::into_bytes).map_err(|error| FileError::saving(name, error))
}
