//! The field guide: a card for each kind of reaction that the puzzles are built on.

use std::sync::LazyLock;

use super::reactions::{Effect, REACTIONS};
use crate::{
    life::{Area, Cell, Edges, Grid, Rule, RuleSpec, Shape, Surface},
    pattern::Pattern,
    pieces::{Piece, Placement},
};

/// The board that every example fits on, and the number of generations that an example takes.
pub const EXAMPLE_BOARD: Area = Area::new(0, 0, 44, 32);
pub const EXAMPLE_LENGTH: u32 = 72;
/// The number of periods that an example shows before its two pieces touch.
const APPROACH: i64 = 7;

#[derive(Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Card {
    /// The player's progress is stored under this id, so it must not change.
    pub id: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub mover: Piece,
    /// The piece that the mover meets, or `None` for the wall.
    pub meets: Option<Piece>,
    pub effect: Effect,
}

/// Most still lifes can also just vanish with a glider, but a piece is easier to learn with one job.
pub static CARDS: LazyLock<Vec<Card>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../assets/guide.json")).expect("the guide is tested"));

impl Card {
    /// Returns the example as a pattern for the Life scene. Only the example with the wall needs a bounded board.
    pub fn pattern(&self) -> Pattern {
        let Area { width, height, .. } = EXAMPLE_BOARD;
        let surface = self.meets.map_or(Surface::Bounded { width, height, edges: Edges::Dead }, |_| Surface::Plane);
        let (cells, corner) = (self.example().cells_in(EXAMPLE_BOARD).collect::<Shape>(), Area::centred(width, height));
        let (shape, spec) = (cells.shifted(corner.x, corner.y), RuleSpec { rule: Rule::LIFE.into(), surface });
        let mut pattern = Pattern { spec, ..shape.into() };
        pattern.notes.set_name(self.title);
        pattern
    }

    /// Returns generation 0 of the reaction, on [`EXAMPLE_BOARD`].
    pub fn example(&self) -> Grid {
        let pieces: Vec<Placement> = match REACTIONS.iter().find(|reaction| reaction.card == self) {
            Some(reaction) => {
                let meeting = EXAMPLE_BOARD.centre() - Cell::new(1, 1);
                vec![self.mover.at(meeting), reaction.other.shifted(meeting)]
            }
            None => vec![self.mover.at(Cell::new(EXAMPLE_BOARD.width - 4, EXAMPLE_BOARD.height / 3))],
        };
        let blank = Grid::new(EXAMPLE_BOARD.width, EXAMPLE_BOARD.height, Edges::Dead);
        pieces.iter().fold(blank, |board, piece| piece.flown(-APPROACH).alone_on(board))
    }
}
