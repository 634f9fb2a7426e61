//! The grid size, the rule and the generation, as typed.

use bevy::prelude::*;

use super::{rules::RuleLibrary, start::GridChoice};
use crate::{
    life::{Automaton, MAX_SIDE, RuleSpec, Surface},
    text::{NumberError, whole_number},
};

const MIN_SIDE: u64 = 5;

#[derive(Resource, Default)]
pub struct BoardForm {
    pub size: String,
    pub rule: String,
    pub reader: RuleReader,
    /// The text in the generation field, which exists only while the user types there.
    pub generation: Option<String>,
    /// The values that the size and rule fields were last filled from.
    filled_from: Option<(GridChoice, Automaton)>,
}

/// Remembers the last text and its rule, because reading one may mean finding and compiling a file.
#[derive(Default)]
pub struct RuleReader {
    /// The board's own rule, which its name stands for even if no file has it.
    current: Automaton,
    last: Option<(String, Result<RuleSpec, String>)>,
}

impl RuleReader {
    pub fn read(&mut self, text: &str, library: &RuleLibrary) -> Result<RuleSpec, String> {
        self.last.take_if(|(last, _)| last != text);
        let read = || match RuleSpec::split(text) {
            Ok((name, surface)) if name == self.current.to_string() => {
                Ok(RuleSpec { rule: self.current.clone(), surface })
            }
            _ => library.folders().read_spec(text).map_err(|error| error.to_string()),
        };
        self.last.get_or_insert_with(|| (text.to_owned(), read())).1.clone()
    }
}

impl BoardForm {
    /// Ignores the size on the open plane, where it is neither shown nor used.
    pub fn is_valid(&self, surface: Surface) -> bool {
        let Some((grid, _)) = self.filled_from else { return true };
        (surface == Surface::Plane || parse_size(&self.size, grid).is_ok())
            && self.reader.last.as_ref().is_none_or(|(_, read)| read.is_ok())
    }

    pub fn refill(&mut self, grid: GridChoice, rule: &Automaton) {
        let before = self.filled_from.replace((grid, rule.clone()));
        if before.as_ref().is_none_or(|(old, _)| *old != grid) {
            self.size = size_text(grid);
        }
        if before.is_none_or(|(_, old)| old != *rule) {
            (self.rule, self.reader) = (rule.to_string(), RuleReader { current: rule.clone(), last: None });
        }
    }
}

fn size_text(grid: GridChoice) -> String {
    if grid.width == grid.height { grid.width.to_string() } else { format!("{} x {}", grid.width, grid.height) }
}

/// Reads `20` or `40 x 30`. The current size is always accepted, since a file may bring a grid below the minimum.
pub fn parse_size(text: &str, current: GridChoice) -> Result<(i64, i64), NumberError> {
    if text == size_text(current) {
        return Ok((current.width, current.height));
    }
    let side = |text| whole_number(text, MIN_SIDE..=MAX_SIDE as u64).map(|side| side as i64);
    let pair = text
        .split_once(['x', 'X', '×'])
        .filter(|(width, height)| !width.trim().is_empty() && !height.trim().is_empty());
    let (width, height) = pair.unwrap_or((text, text));
    Ok((side(width)?, side(height)?))
}
