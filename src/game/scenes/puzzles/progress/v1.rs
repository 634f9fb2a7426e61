//! Version 1 of `puzzles.json`. These structs are frozen: they share no type with the live game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    life::Cell,
    pieces::{Piece, Placement},
    puzzle::{campaign, level::Level},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u64,
    /// The id of a level in the campaign, or else the whole level in its own versioned format.
    current: Value,
    levels: BTreeMap<String, LevelProgress>,
    met: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LevelProgress {
    best: Option<usize>,
    pieces: Vec<Placed>,
}

#[derive(Serialize, Deserialize)]
struct Placed {
    piece: String,
    cells: Vec<[u16; 2]>,
}

impl Progress {
    /// A level or a piece that cannot be read is left out, so that it does not cost the stars.
    pub fn step_up(self) -> super::Progress {
        let current = match &self.current {
            Value::String(id) => campaign::named(id).cloned(),
            level => Level::from_json(&level.to_string()).ok(),
        };
        let step_up = |(name, LevelProgress { best, pieces })| {
            (name, super::LevelProgress { best, pieces: pieces.iter().filter_map(Placed::step_up).collect() })
        };
        let mut progress =
            super::Progress { current: None, levels: self.levels.into_iter().map(step_up).collect(), met: self.met };
        current.iter().for_each(|level| progress.adopt_old_entry(level));
        super::Progress { current, ..progress }
    }

    pub fn of(live: &super::Progress) -> Self {
        let current = match &live.current {
            Some(level) if campaign::index_of(level).is_some() => level.id.as_str().into(),
            other => serde_json::json!(other.as_ref().map(Level::stored)),
        };
        let freeze = |(name, super::LevelProgress { best, pieces })| {
            (name, LevelProgress { best, pieces: pieces.iter().map(Placed::of).collect() })
        };
        Self {
            version: 1,
            current,
            levels: live.levels.clone().into_iter().map(freeze).collect(),
            met: live.met.clone(),
        }
    }
}

impl Placed {
    fn step_up(&self) -> Option<Placement> {
        let cells: Vec<_> = self.cells.iter().map(|&[x, y]| Cell::new(x.into(), y.into())).collect();
        Placement::with_cells(Piece::named(&self.piece)?, &cells)
    }

    fn of(live: &Placement) -> Self {
        let cells = live.cells().map(|cell| [cell.x as u16, cell.y as u16]);
        Self { piece: live.piece.name().to_owned(), cells: cells.collect() }
    }
}
