//! Version 1 of `board.json`. This struct is frozen: it shares no type with the live game.

use serde::Deserialize;

use super::v4;
use crate::pattern::library;

#[derive(Deserialize)]
pub struct Board {
    rule: String,
    generation: u64,
    name: Option<String>,
    comments: Vec<String>,
    words: Vec<(i32, i32, u64)>,
}

impl Board {
    /// Version 1 does not say what the board started from. Unless the library's notes are on it, it may be a drawing.
    pub fn step_up(self) -> v4::Board {
        let Self { rule, generation, name, comments, words } = self;
        let is_source =
            |entry: &&library::Entry| Some(&entry.name) == name.as_ref() && comments == [entry.about.as_str()];
        let start = match library::entries().iter().find(is_source) {
            Some(entry) => v4::Start::Library(entry.name.clone()),
            None => v4::Start::Drawn(None),
        };
        let words = words.into_iter().map(|(x, y, bits)| (x.into(), y.into(), bits)).collect();
        v4::Board {
            version: 4,
            rule,
            generation,
            name,
            comments,
            words,
            states: None,
            tree: None,
            rule_file: None,
            start,
            soup: None,
            drawing_file: None,
        }
    }
}
