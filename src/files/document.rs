//! From a name and bytes to a pattern, a rule, a replay, a level, an arena, a design or a search, and back.

use std::path::Path;

use super::{
    Backup,
    archive::{self, Unzipped},
    contents::{Contents, Holds},
    error::{Cause, FileError},
    kind::format_extension,
    link::Purpose,
    rule_folders::RuleFolders,
};
use crate::{
    campaign::Scenario,
    duel::{Replay, design::Design},
    life::{Automaton, PlaneFull, Universe},
    pattern::{Format, Notes, Pattern, Unlinked},
    puzzle::level::Level,
    search::Findings,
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
    /// A pattern whose rule is in another file, with the name or the path of its own.
    Unlinked(Box<Unlinked>, String),
    Rule(Automaton),
    Replay(Box<Replay>),
    /// A match that goes on from the end of this replay.
    Match(Box<Replay>),
    /// A win to better, whose opponent has not been checked yet.
    Challenge(Box<Replay>),
    Level(Box<Level>),
    Arena(Box<Scenario>),
    Design(Box<Design>),
    Search(Box<Findings>),
    Backup(Backup),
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
        let name = self.name.clone();
        let named = |mut pattern: Unlinked, title: &str| {
            if pattern.draft().notes.name.is_none() {
                pattern.draft().notes.set_name(title);
            }
            match pattern.wanted_rule() {
                Some(_) => Ok(Document::Unlinked(Box::new(pattern), name.clone())),
                None => Ok(Document::of_pattern(pattern.link(None)?)?),
            }
        };
        if archive::is_zip(&self.bytes) {
            let document = archive::read(self.bytes).and_then(|unzipped| match unzipped {
                Unzipped::Pattern(pattern) => named(*pattern, &stem),
                Unzipped::Rule(rule) => Ok(Document::Rule(rule)),
            });
            return document.map_err(|cause| FileError::opening(self.name, cause));
        }
        self.parse(|Contents { text, holds, link }| match holds {
            Holds::Rule => Ok(Document::Rule(Automaton::from_rule_file(&text)?)),
            Holds::Level => Ok(Document::Level(Box::new(Level::from_json(&text)?))),
            Holds::Arena => Ok(Document::Arena(Box::new(Scenario::from_json(&text)?))),
            Holds::Design => Ok(Document::Design(Box::new(Design::from_json(&text)?))),
            Holds::Search => Ok(Document::Search(Box::new(Findings::from_json(&text)?))),
            Holds::Backup => Ok(Document::Backup(Backup::from_json(&text).map_err(Cause::Backup)?)),
            Holds::Replay => {
                let replay = Box::new(Replay::from_json(&text)?);
                Ok(match link {
                    Some(Purpose::Play) if replay.timeline.verdict().is_none() => Document::Match(replay),
                    Some(Purpose::Beat) => Document::Challenge(replay),
                    _ => Document::Replay(replay),
                })
            }
            Holds::Pattern => {
                let pattern = Unlinked::parse(&text)?;
                drop(text);
                named(pattern, if link.is_some() { "Shared pattern" } else { &stem })
            }
        })
    }

    pub fn into_unlinked(self) -> Result<Unlinked, FileError> {
        if !archive::is_zip(&self.bytes) {
            return self.parse(|contents| Ok(Unlinked::parse(&text_of(contents, Holds::Pattern, "pattern")?)?));
        }
        match archive::read(self.bytes) {
            Ok(Unzipped::Pattern(pattern)) => Ok(*pattern),
            Ok(Unzipped::Rule(_)) => Err(FileError::opening(self.name, Cause::IsRule("pattern"))),
            Err(cause) => Err(FileError::opening(self.name, cause)),
        }
    }

    /// Reads a pattern, and looks for any rule file that it names.
    pub fn into_pattern(self, rules: &RuleFolders) -> Result<Pattern, FileError> {
        let name = self.name.clone();
        rules.link(self.into_unlinked()?, name.as_ref())
    }

    pub fn into_replay(self) -> Result<Replay, FileError> {
        self.parse(|contents| Ok(Replay::from_json(&text_of(contents, Holds::Replay, "replay")?)?))
    }

    pub fn into_level(self) -> Result<Level, FileError> {
        self.parse(|contents| Ok(Level::from_json(&text_of(contents, Holds::Level, "level")?)?))
    }

    pub fn into_design(self) -> Result<Design, FileError> {
        self.parse(|contents| Ok(Design::from_json(&text_of(contents, Holds::Design, "design")?)?))
    }

    pub fn into_search(self) -> Result<Findings, FileError> {
        self.parse(|contents| Ok(Findings::from_json(&text_of(contents, Holds::Search, "search")?)?))
    }

    fn parse<T>(self, parse: impl FnOnce(Contents) -> Result<T, Cause>) -> Result<T, FileError> {
        Contents::of(self.bytes).and_then(parse).map_err(|cause| FileError::opening(self.name, cause))
    }
}

/// Refuses a file of another kind. Where that is only a guess, the wanted kind's own reader says what is wrong.
fn text_of(Contents { text, holds, .. }: Contents, wanted: Holds, name: &'static str) -> Result<String, Cause> {
    match holds {
        _ if holds == wanted => Ok(text),
        Holds::Rule => Err(Cause::IsRule(name)),
        Holds::Level => Err(Cause::IsLevel(name)),
        Holds::Arena => Err(Cause::IsArena(name)),
        Holds::Design => Err(Cause::IsDesign(name)),
        Holds::Search => Err(Cause::IsSearch(name)),
        Holds::Backup => Err(Cause::IsBackup(name)),
        Holds::Replay if wanted == Holds::Pattern || text.contains("\"moves\"") => Err(Cause::IsReplay(name)),
        Holds::Replay | Holds::Pattern => Ok(text),
    }
}

/// Plaintext if the name ends in `.cells`, macrocell for `.mc`, and otherwise RLE.
pub fn pattern_bytes(name: impl AsRef<Path>, pattern: &Pattern) -> Result<Vec<u8>, FileError> {
    let format = Format::for_extension(format_extension(name.as_ref()).as_deref());
    pattern.to_text(format).map(String::into_bytes).map_err(|error| FileError::saving(name, error))
}
