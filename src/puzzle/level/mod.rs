//! One puzzle, and its file.

pub mod limits;
mod v1;

use super::{
    referee::{PlacementError, judge},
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
    /// The chapter of the campaign, counted from 1, or `None` outside the campaign.
    pub chapter: Option<u32>,
    pub title: String,
    pub sentence: String,
    pub hint: String,
    /// The board's top left corner is (0, 0), and every cell outside it is dead.
    pub board: Area,
    pub generations: u32,
    pub cells: Vec<Cell>,
    /// The areas in which pieces may be put. A piece must lie wholly within one of them.
    pub zones: Vec<Area>,
    pub goals: Vec<Goal>,
    /// The pieces that the player may use. A piece is listed once for each copy.
    pub hand: Vec<Piece>,
    /// The level's own solution. Its length is the par.
    pub solution: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub aim: Aim,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    /// The area must never differ from what its own cells would be if they were alone.
    Protect,
    /// In some generation, the area must differ from what its own cells would be if they were alone.
    Destroy,
    /// The area must be empty in the last generation.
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
    IllegalPiece(usize, PlacementError),
    #[error("the level's own solution fails: {0}")]
    Unsolved(Failure),
    #[error("the level is solved with no pieces at all")]
    Trivial,
}

/// A part that every level must have.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Part {
    #[error("zone")]
    Zone,
    #[error("goal")]
    Goal,
    #[error("piece in its hand")]
    Hand,
}

/// Makes an id from a title. It has only small letters, digits and hyphens, so it is safe as a file's name.
pub fn id_for(title: &str) -> String {
    crate::text::slug(title, "level")
}

impl Level {
    /// Returns the empty level that the editor starts from.
    pub fn blank() -> Self {
        let title = "My level".to_owned();
        Self { id: id_for(&title), title, board: Area::new(0, 0, 56, 34), generations: 200, ..Self::default() }
    }

    /// Reads a level, and refuses it unless its own solution solves it.
    pub fn from_json(text: &str) -> Result<Self, LevelError> {
        let level = Self::draft_from_json(text)?;
        level.check()?;
        Ok(level)
    }

    /// Reads a level that is within the limits, but may still lack zones, goals, a hand or a solution.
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

    /// Checks that the level has a zone, a goal and a hand, and is not solved without any pieces.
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
            judge(self, &self.solution[..index], piece).map_err(|error| LevelError::IllegalPiece(index + 1, error))?;
        }
        Trial::new(self).run(&self.solution).map_err(LevelError::Unsolved)
    }

    /// Returns the level in the form that its file has.
    pub fn stored(&self) -> impl serde::Serialize + use<> {
        v1::Level::of(self)
    }

    pub fn to_json(&self) -> String {
        json::write(&self.stored())
    }

    pub fn par(&self) -> usize {
        self.solution.len()
    }

    /// Returns three stars for a solution within par, two for one piece over, and one for any other.
    pub fn stars(&self, pieces: usize) -> usize {
        3 - pieces.saturating_sub(self.par()).min(2)
    }

    /// Returns the pieces of the hand, sorted and without repeats.
    pub fn kinds(&self) -> Vec<Piece> {
        let mut hand = self.hand.clone();
        hand.sort_by_key(limits::tray_order);
        hand.dedup();
        hand
    }

    /// Returns the board of generation 0, with `pieces` added.
    pub fn start(&self, pieces: &[Placement]) -> Grid {
        let mut grid = Grid::new(self.board.width, self.board.height, Edges::Dead);
        let cells = self.cells.iter().copied().chain(pieces.iter().flat_map(|piece| piece.cells()));
        cells.for_each(|cell| grid.set(cell, true));
        grid
    }
}
