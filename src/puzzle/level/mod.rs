//! One puzzle, and its file.

pub mod limits;
mod v1;

use super::{
    referee::{Foul, judge},
    trial::{Failure, Trial},
};
use crate::{
    json::{self, JsonError},
    life::{Area, Cell, Edges, Grid},
    pieces::{Piece, Placement},
};

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    pub id: String,
    /// From 1. `None` outside the campaign.
    pub chapter: Option<u32>,
    pub title: String,
    pub sentence: String,
    pub hint: String,
    /// Its corner is (0, 0), and all is dead outside it.
    pub board: Area,
    pub generations: u32,
    pub cells: Vec<Cell>,
    /// A piece must lie wholly within one.
    pub zones: Vec<Area>,
    pub goals: Vec<Goal>,
    /// A piece is listed as often as it is held.
    pub hand: Vec<Piece>,
    /// Its length is the par.
    pub solution: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub aim: Aim,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    /// The area never differs from what its own cells alone would be.
    Protect,
    /// It does, in some generation.
    Destroy,
    /// It is empty in the last generation.
    Clear,
}

#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    #[error("the level is over the size limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is damaged, or is not a level: {0}")]
    Damaged(#[from] JsonError),
    #[error("the level's \"{field}\" must be {limits}")]
    OutOfLimits { field: &'static str, limits: String },
    #[error("the level has no {0}")]
    Lacks(Part),
    #[error("piece {0} of the level's solution is not allowed: {1}")]
    Foul(usize, Foul),
    #[error("the level's own solution fails: {0}")]
    Unsolved(Failure),
    #[error("the level is solved with no pieces at all")]
    Trivial,
}

/// What no level can do without.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Part {
    #[error("zone")]
    Zone,
    #[error("goal")]
    Goal,
    #[error("piece in its hand")]
    Hand,
}

/// Small letters, digits and hyphens, so it is safe as a file's name.
pub fn id_for(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let id = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if id.is_empty() { "level".to_owned() } else { id }
}

impl Level {
    /// What the editor starts from.
    pub fn blank() -> Self {
        let title = "My level".to_owned();
        Self { id: id_for(&title), title, board: Area::new(0, 0, 56, 34), generations: 200, ..Self::default() }
    }

    /// Only a level that its own solution solves is read.
    pub fn from_json(text: &str) -> Result<Self, LevelError> {
        let level = Self::draft_from_json(text)?;
        level.check()?;
        Ok(level)
    }

    /// It is within the limits, but may still lack zones, goals, a hand or a solution.
    pub fn draft_from_json(text: &str) -> Result<Self, LevelError> {
        if text.len() > MAX_BYTES {
            return Err(LevelError::TooLarge);
        }
        let level = match json::version_of(text)? {
            1 => json::read::<v1::Level>(text)?.step_up()?,
            other => return Err(JsonError::Version(other).into()),
        };
        limits::check(&level)?;
        Ok(level)
    }

    /// Whether there is something to solve.
    pub fn check_playable(&self) -> Result<(), LevelError> {
        limits::check(self)?;
        let parts = [
            (Part::Zone, self.zones.is_empty()),
            (Part::Goal, self.goals.is_empty()),
            (Part::Hand, self.hand.is_empty()),
        ];
        match parts.into_iter().find(|&(_, is_missing)| is_missing) {
            Some((part, _)) => Err(LevelError::Lacks(part)),
            None if Trial::new(self).run(&[]).is_ok() => Err(LevelError::Trivial),
            None => Ok(()),
        }
    }

    pub fn check(&self) -> Result<(), LevelError> {
        self.check_playable()?;
        for (index, &piece) in self.solution.iter().enumerate() {
            judge(self, &self.solution[..index], piece).map_err(|foul| LevelError::Foul(index + 1, foul))?;
        }
        Trial::new(self).run(&self.solution).map_err(LevelError::Unsolved)
    }

    /// The file's contents.
    pub fn stored(&self) -> impl serde::Serialize + use<> {
        v1::Level::of(self)
    }

    pub fn to_json(&self) -> String {
        json::write(&self.stored())
    }

    pub fn par(&self) -> usize {
        self.solution.len()
    }

    /// Three for a solution within par, two for one piece over, and one for any other.
    pub fn stars(&self, pieces: usize) -> usize {
        3 - pieces.saturating_sub(self.par()).min(2)
    }

    /// Each different piece of the hand.
    pub fn kinds(&self) -> Vec<Piece> {
        let mut hand = self.hand.clone();
        hand.sort_by_key(limits::tray_order);
        hand.dedup();
        hand
    }

    /// Generation 0, with some pieces added.
    pub fn start(&self, pieces: &[Placement]) -> Grid {
        let mut grid = Grid::new(self.board.width, self.board.height, Edges::Dead);
        let cells = self.cells.iter().copied().chain(pieces.iter().flat_map(|piece| piece.cells()));
        cells.for_each(|cell| grid.set(cell, true));
        grid
    }
}
