//! Version 1 of `puzzles.json`. These structs are frozen: they share no type with the live game.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    game::platform::store::Unreadable,
    life::Cell,
    pieces::{Piece, Placement},
    puzzle::{campaign, level::Level},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u64,
    /// The id of a level in the campaign, or any other level whole, in a version of its own.
    current: Value,
    levels: BTreeMap<String, Standing>,
    met: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Standing {
    best: Option<usize>,
    pieces: Vec<Placed>,
}

#[derive(Serialize, Deserialize)]
struct Placed {
    piece: String,
    cells: Vec<[u16; 2]>,
}

impl Progress {
    pub fn step_up(self) -> Result<super::Progress, Unreadable> {
        let current = match &self.current {
            Value::Null => None,
            Value::String(id) => campaign::named(id).cloned(),
            level => Some(Level::from_json(&level.to_string())?),
        };
        let step_up = |(name, Standing { best, pieces })| {
            Some((name, super::Standing { best, pieces: pieces.iter().map(Placed::step_up).collect::<Option<_>>()? }))
        };
        let levels = self.levels.into_iter().map(step_up).collect::<Option<_>>();
        Ok(super::Progress { current, levels: levels.ok_or("a piece in it is not one that is known")?, met: self.met })
    }

    pub fn of(live: &super::Progress) -> Self {
        let current = match &live.current {
            Some(level) if campaign::index_of(level).is_some() => level.id.as_str().into(),
            other => serde_json::json!(other.as_ref().map(Level::stored)),
        };
        let freeze = |(name, super::Standing { best, pieces })| {
            (name, Standing { best, pieces: pieces.iter().map(Placed::of).collect() })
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
