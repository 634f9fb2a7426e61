//! What a player can do, and what was done.

use serde::{Deserialize, Serialize};

use super::Side;
use crate::{
    life::{Area, Cell},
    pieces::{Piece, Placement},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Fire(Shot),
    /// A 2x2 block, by its top left cell.
    Block(Cell),
    /// Empties a square of the side's own zone, by its centre.
    Purge(Cell),
}

/// What a move plays, without the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Card {
    Ship(Piece),
    Block,
    Purge,
}

impl Move {
    pub fn is_shot(self) -> bool {
        matches!(self, Move::Fire(_))
    }

    pub fn card(self) -> Card {
        match self {
            Move::Fire(shot) => Card::Ship(shot.ship),
            Move::Block(_) => Card::Block,
            Move::Purge(_) => Card::Purge,
        }
    }
}

impl Card {
    /// The name that replays and bots know it by.
    pub fn name(self) -> &'static str {
        match self {
            Card::Ship(ship) => ship.name(),
            Card::Block => "block",
            Card::Purge => "purge",
        }
    }
}

/// A move that the referee allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub generation: u32,
    pub side: Side,
    pub action: Move,
    /// What it added to the board. A purge adds nothing.
    pub placement: Option<Placement>,
    /// The box of what it added, or the square that it emptied.
    pub bounds: Area,
}

impl Played {
    /// The cells that it added.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.placement.into_iter().flat_map(Placement::cells)
    }

    pub fn is_shot(self) -> bool {
        self.action.is_shot()
    }

    pub fn is_block(self) -> bool {
        self.action.card() == Card::Block
    }
}
