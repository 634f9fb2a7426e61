//! Finds the `.rule` file that a pattern names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    disk,
    error::{Cause, FileError},
};
use crate::{
    life::{Automaton, RuleSpec, is_rule_name},
    pattern::{self, Pattern, Unlinked, automata},
};

/// The folders to look in, each list in its order.
#[derive(Clone, Debug, Default)]
pub struct RuleFolders {
    /// The user's own, which come first.
    pub own: Vec<PathBuf>,
    /// The texts of the rules that were dropped on the window, by name. They come next.
    pub kept: BTreeMap<String, String>,
    /// Golly's, which come after the built-in rules.
    pub golly: Vec<PathBuf>,
    /// The rules that came with the patterns that the window has shown. They come last.
    pub shown: Vec<Automaton>,
}

impl RuleFolders {
    /// The user's rule folder, and the places where Golly keeps its rules and its user's.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_user() -> Self {
        let own = Vec::from_iter(dirs::data_dir().map(|data| data.join("beaconfall/rules")));
        let homes = [dirs::home_dir().map(|home| home.join(".golly")), dirs::data_dir().map(|data| data.join("Golly"))];
        Self {
            own,

            golly: homes.into_iter().chain([installed_golly()]).flatten().map(|folder| folder.join("Rules")).collect(),
            ..Self::default()
        }
    }

    /// Adds the folder of a pattern's file, and the rules of a copy of Golly whose `Patterns` it lies in.
    pub fn beside(mut self, pattern: &Path) -> Self {
        let Some(file) = std::path::absolute(pattern).ok().filter(|file| file.is_file()) else { return self };
        self.own.splice(..0, file.parent().map(Path::to_owned));
        self.golly
            .splice(..0, file.ancestors().find(|it| it.ends_with("Patterns")).map(|it| it.with_file_name("Rules")));
        self
    }

    /// Gives a pattern its rule. `file` is where the pattern came from.
    pub fn link(&self, pattern: Unlinked, file: &Path) -> Result<Pattern, FileError> {
        let found = pattern.wanted_rule().map(|name| self.clone().beside(file).find(name)).transpose()?.flatten();
        pattern.link(found).map_err(|cause| FileError::opening(file, cause))
    }

    pub fn find(&self, name: &str) -> Result<Option<Automaton>, FileError> {
        let file_in = |folders: &[PathBuf]| {
            folders
                .iter()
                .map(|folder| folder.join(format!("{name}.rule")))
                .find(|file| is_rule_name(name) && file.is_file())
        };
        let kept = || {
            self.kept
                .get(name)
                .map(|text| Automaton::from_rule_file(text).map_err(|cause| FileError::opening(name, cause)))
        };
        let read_named = |file: PathBuf| match read(&file)? {
            rule if rule.to_string().eq_ignore_ascii_case(name) => Ok(rule),
            rule => Err(FileError::opening(&file, Cause::OtherRuleName(rule.to_string()))),
        };
        let found = file_in(&self.own).map(read_named).or_else(kept).or_else(|| automata::rule_named(name).map(Ok));
        let shown = || self.shown.iter().find(|rule| rule.to_string() == name).cloned().map(Ok);
        found.or_else(|| file_in(&self.golly).map(read_named)).or_else(shown).transpose()
    }

    /// Reads a rule as the user types it, with its surface. It may be a rule file's name or path.
    pub fn read_spec(&self, text: &str) -> Result<RuleSpec, Box<dyn std::error::Error + Send + Sync>> {
        if text.ends_with(".rule") && Path::new(text).is_file() {
            return Ok(RuleSpec { rule: read(text.as_ref())?, ..RuleSpec::default() });
        }
        let (name, surface) = RuleSpec::split(text)?;
        let name = name.strip_suffix(".rule").unwrap_or(name);
        let rule = match name.parse() {
            Ok(rule) => rule,
            Err(error) => self.find(name)?.ok_or(error)?,
        };
        Ok(RuleSpec::new(rule, surface)?)
    }
}

fn read(file: &Path) -> Result<Automaton, FileError> {
    let text = pattern::decode(disk::read(file)?.bytes).map_err(|cause| FileError::opening(file, cause))?;
    Automaton::from_rule_file(&text).map_err(|cause| FileError::opening(file, cause))
}

/// The folder with Golly's `Patterns` and `Rules`. A package puts it under `share`, and a download beside the program.
#[cfg(not(target_family = "wasm"))]
pub fn installed_golly() -> Option<PathBuf> {
    let programs: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let mut places = programs.into_iter().flat_map(|folder| [folder.join("../share/golly"), folder]);
    places.find(|place| place.join("Patterns/Life").is_dir())?.canonicalize().ok()
}
