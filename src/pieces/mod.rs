//! What a player can put on a board, from the catalogue in `assets/pieces.json`.

mod placement;

use std::{fmt, sync::LazyLock};

pub use placement::Placement;
use serde::{Deserialize, Deserializer, de::Error};

use crate::{
    life::{Cell, Shape},
    pattern::Pattern,
};

static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/pieces.json")).expect("the built-in pieces are tested")
});

static FACINGS: LazyLock<Vec<Vec<Placement>>> =
    LazyLock::new(|| (0..CATALOGUE.len() as u8).map(|index| Piece(index).distinct_facings()).collect());

#[derive(Deserialize)]
struct Entry {
    name: String,
    /// A ship is drawn flying to the right, and the glider down to the right.
    #[serde(rename = "rle", deserialize_with = "cells_from_rle")]
    cells: Vec<Cell>,
    /// The cell that it is placed by. For a ship, that is its nose, on the row that is aimed.
    anchor: Cell,
    /// In a period of four generations.
    #[serde(default)]
    velocity: Cell,
}

/// A piece of the catalogue. Data files give it by name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    pub const BLOCK: Piece = Piece(0);
    pub const LIGHT: Piece = Piece(1);
    pub const MIDDLE: Piece = Piece(2);
    pub const HEAVY: Piece = Piece(3);
    pub const GLIDER: Piece = Piece(4);
    pub const BOAT: Piece = Piece(5);
    pub const LONG_BOAT: Piece = Piece(6);
    pub const EATER: Piece = Piece(7);
    /// Those that a duel can have.
    pub const SHIPS: [Piece; 3] = [Piece::LIGHT, Piece::MIDDLE, Piece::HEAVY];

    pub fn named(name: &str) -> Option<Piece> {
        CATALOGUE.iter().position(|entry| entry.name == name).map(|index| Piece(index as u8))
    }

    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    /// As it is drawn in the catalogue, with its anchor on a cell.
    pub fn at(self, anchor: Cell) -> Placement {
        Placement { piece: self, anchor, transposed: false, mirrored: false, flipped: false }
    }

    /// Each way in which it can be turned and flipped that looks different, with its anchor on the origin.
    pub fn facings(self) -> &'static [Placement] {
        &FACINGS[usize::from(self.0)]
    }

    fn distinct_facings(self) -> Vec<Placement> {
        let outline = |facing: &Placement| facing.shifted(facing.bounds().corner() * -1).cells().collect::<Shape>();
        let mut facings = Vec::new();
        for bits in 0..8 {
            let (mirrored, flipped, transposed) = (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            let facing = Placement { mirrored, flipped, transposed, ..self.at(Cell::default()) };
            if facings.iter().all(|other| outline(other) != outline(&facing)) {
                facings.push(facing);
            }
        }
        facings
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

fn cells_from_rle<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
    let pattern = Pattern::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)?;
    Ok(pattern.into_shape().map_err(D::Error::custom)?.cells().collect())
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
        assert_eq!(Piece::SHIPS.map(Piece::name), ["light", "middle", "heavy"]);
        let names = [Piece::BLOCK, Piece::GLIDER, Piece::BOAT, Piece::LONG_BOAT, Piece::EATER].map(Piece::name);
        assert_eq!(names, ["block", "glider", "boat", "long boat", "eater"]);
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
