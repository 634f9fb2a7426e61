//! Finds pieces on a board, wherever they stand or fly by themselves.

use crate::{
    life::{Cell, Grid},
    pieces::{Piece, Placement},
};

/// The pieces that move. Every other generation, each looks like its picture in some facing.
pub const MOVERS: [Piece; 2] = [Piece::GLIDER, Piece::LIGHT];
pub const STILL_LIFES: [Piece; 4] = [Piece::BLOCK, Piece::BOAT, Piece::LONG_BOAT, Piece::EATER];

/// Knows some pieces by sight.
pub struct Spotter {
    /// Each facing, with its least cell on the origin.
    shapes: Vec<Placement>,
}

impl Spotter {
    pub fn new(pieces: &[Piece]) -> Self {
        let on_origin = |facing: &Placement| facing.shifted(facing.cells().min().unwrap_or_default() * -1);
        Self { shapes: pieces.iter().flat_map(|piece| piece.facings()).map(on_origin).collect() }
    }

    pub fn find(&self, board: &Grid) -> impl Iterator<Item = Placement> {
        let could_be_least = |at: &Cell| at.neighbours().all(|other| other > *at || !board.get(other));
        let corners = board.cells_in(board.area()).filter(could_be_least);
        let guesses = corners.flat_map(|at| self.shapes.iter().map(move |shape| shape.shifted(at)));
        guesses.filter(|guess| {
            guess.is_on(board) && board.count_in(guess.bounds().grown(1)) as usize == guess.cells().count()
        })
    }
}
