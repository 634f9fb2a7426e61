//! What a player can do, and what was done.

use super::Side;
use crate::{
    life::{Area, Cell},
    pieces::{Piece, Placement},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub ship: Piece,
    pub row: i64,
    pub flipped: bool,
}

#[cfg(test)]
impl Shot {
    pub fn light(row: i64) -> Self {
        Self { ship: Piece::light(), row, flipped: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Fire(Shot),
    /// A 2x2 block, by its top left cell.
    Block(Cell),
}

impl Move {
    pub fn is_shot(self) -> bool {
        matches!(self, Move::Fire(_))
    }

    pub fn piece(self) -> Piece {
        match self {
            Move::Fire(shot) => shot.ship,
            Move::Block(_) => Piece::block(),
        }
    }
}

/// A move that the referee allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub generation: u32,
    pub side: Side,
    pub action: Move,
    pub placement: Placement,
}

impl Played {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.placement.cells()
    }

    pub fn bounds(self) -> Area {
        self.placement.bounds()
    }

    pub fn is_shot(self) -> bool {
        self.action.is_shot()
    }
}
