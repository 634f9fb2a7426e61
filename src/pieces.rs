//! What a player can put on a board, from the catalogue in `assets/pieces.json`.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Deserializer, de::Error};

use crate::{
    life::{Area, Cell, Grid},
    pattern::Pattern,
};

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../assets/pieces.json")).expect("the built-in pieces are tested")
});

#[derive(Deserialize)]
struct Entry {
    name: String,
    /// A ship is drawn flying to the right.
    #[serde(rename = "rle", deserialize_with = "cells_from_rle")]
    cells: Vec<Cell>,
    /// The cell that it is placed by. For a ship, that is its nose, on the row that is aimed.
    anchor: Cell,
}

/// A piece of the catalogue. Data files give it by name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece(u8);

impl Piece {
    pub const BLOCK: Piece = Piece(0);
    pub const LIGHT: Piece = Piece(1);
    pub const MIDDLE: Piece = Piece(2);
    pub const HEAVY: Piece = Piece(3);

    pub fn named(name: &str) -> Option<Piece> {
        CATALOGUE.iter().position(|entry| entry.name == name).map(|index| Piece(index as u8))
    }

    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    /// As it is drawn in the catalogue, with its anchor on a cell.
    pub fn at(self, anchor: Cell) -> Placement {
        Placement { piece: self, anchor, mirrored: false, flipped: false }
    }

    fn entry(self) -> &'static Entry {
        &CATALOGUE[usize::from(self.0)]
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Piece::named(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("no piece has that name"))
    }
}

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub piece: Piece,
    pub anchor: Cell,
    /// Left to right, about the anchor.
    pub mirrored: bool,
    /// Top to bottom, about the anchor.
    pub flipped: bool,
}

impl Placement {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let entry = self.piece.entry();
        let sign = |is_reversed| if is_reversed { -1 } else { 1 };
        entry.cells.iter().map(move |cell| {
            let (right, down) = (cell.x - entry.anchor.x, cell.y - entry.anchor.y);
            Cell::new(self.anchor.x + right * sign(self.mirrored), self.anchor.y + down * sign(self.flipped))
        })
    }

    pub fn alone_on(self, mut blank: Grid) -> Grid {
        self.cells().for_each(|cell| blank.set(cell, true));
        blank
    }

    pub fn bounds(self) -> Area {
        self.cells().map(|cell| Area::around(cell, 0)).reduce(Area::union).unwrap_or_default()
    }
}

fn cells_from_rle<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
    let pattern = Pattern::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)?;
    Ok(pattern.shape.cells().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Behaviour, Board, Rule, Surface, Universe, identify};

    fn behaviour(placement: Placement) -> Behaviour {
        let board = Board::with_shape(Surface::Plane, &placement.cells().collect()).unwrap();
        identify(Universe::new(board, Rule::LIFE), 1 << 20)
    }

    #[test]
    fn the_block_stands_and_each_ship_flies_the_way_that_its_nose_points() {
        let names = [Piece::BLOCK, Piece::LIGHT, Piece::MIDDLE, Piece::HEAVY].map(Piece::name);
        assert_eq!(names, ["block", "light", "middle", "heavy"]);
        assert_eq!(behaviour(Piece::BLOCK.at(Cell::new(3, 4))), Behaviour::StillLife);
        for name in ["light", "middle", "heavy"] {
            for (mirrored, dx) in [(false, 2), (true, -2)] {
                let ship = Placement { mirrored, ..Piece::named(name).unwrap().at(Cell::new(3, 4)) };
                assert_eq!(behaviour(ship), Behaviour::Spaceship { period: 4, dx, dy: 0 });
                assert_eq!(ship.cells().map(|cell| (cell.x - 3) * dx).max(), Some(0));
            }
        }
    }
}
