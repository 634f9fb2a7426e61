//! What a player can do, and the cells that it adds.

use std::ops::RangeInclusive;

use super::{BOARD, Side};
use crate::life::{Area, Cell, Shape};

pub const FIRING_ROWS: RangeInclusive<i32> = 5..=84;
/// Where a new ship's nose is.
pub const LAUNCH_DEPTH: i32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ship {
    Light,
    Middle,
    Heavy,
}

impl Ship {
    /// As it flies away from its owner. The last but one row is the one that is aimed.
    fn picture(self) -> &'static [&'static str] {
        match self {
            Ship::Light => &["#..#.", "....#", "#...#", ".####"],
            Ship::Middle => &["..#...", "#...#.", ".....#", "#....#", ".#####"],
            Ship::Heavy => &["..##...", "#....#.", "......#", "#.....#", ".######"],
        }
    }

    /// As it leaves a side's pad.
    pub fn shape(self, side: Side) -> Shape {
        Move::Fire(Shot { row: 0, flipped: false }).cells(side, self).into_iter().collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Ship::Light => "light",
            Ship::Middle => "middle",
            Ship::Heavy => "heavy",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub row: i32,
    pub flipped: bool,
}

impl Shot {
    pub fn all() -> impl Iterator<Item = Shot> {
        FIRING_ROWS.flat_map(|row| [false, true].map(|flipped| Shot { row, flipped }))
    }

    /// The area that must be empty for the launch.
    pub fn pad(self, side: Side) -> Area {
        side.area(42..=52, self.row - 5..=self.row + 5)
    }

    /// The standing block with which `defender` stops this shot cleanly, before it touches a danger line.
    pub fn shield(self, defender: Side) -> Move {
        Move::block_at(defender, 40, if self.flipped { self.row - 4 } else { self.row + 3 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Fire(Shot),
    /// A 2x2 block, by its top left cell.
    Block(Cell),
}

impl Move {
    /// A block on `depth` and the column beyond it, moved onto the board if it would stick out.
    pub fn block_at(side: Side, depth: i32, top: i32) -> Move {
        let top = top.clamp(0, BOARD.height - 2);
        Move::Block(side.area(depth..=depth + 1, top..=top + 1).corner())
    }

    /// `ship` is the side's next ship.
    pub fn cells(self, side: Side, ship: Ship) -> Vec<Cell> {
        match self {
            Move::Block(corner) => Area::new(corner.x, corner.y, 2, 2).cells().collect(),
            Move::Fire(Shot { row, flipped }) => {
                let lines = ship.picture().iter().rev().zip((-3..=1).rev());
                let cells = lines.flat_map(|(line, below)| {
                    let y = if flipped { row - below } else { row + below };
                    let marks = line.bytes().rev().zip(0..).filter(|&(mark, _)| mark == b'#');
                    marks.map(move |(_, behind)| Cell::new(side.column(LAUNCH_DEPTH - behind), y))
                });
                cells.collect()
            }
        }
    }
}

/// A move that the referee allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub generation: u32,
    pub side: Side,
    pub action: Move,
    /// The ship that the side had next.
    pub ship: Ship,
}

impl Played {
    pub fn cells(self) -> Vec<Cell> {
        self.action.cells(self.side, self.ship)
    }

    pub fn is_shot(self) -> bool {
        matches!(self.action, Move::Fire(_))
    }

    pub fn piece(self) -> &'static str {
        if self.is_shot() { self.ship.name() } else { "block" }
    }

    pub fn bounds(self) -> Area {
        self.cells().into_iter().map(|cell| Area::around(cell, 0)).reduce(Area::union).unwrap_or_default()
    }
}
