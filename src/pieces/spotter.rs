//! Finds pieces on a board, wherever they stand or fly by themselves.

use super::{Piece, Placement};
use crate::life::{Cell, Grid};

/// Recognises some pieces by their pictures. A glider or a light ship looks like its picture every other generation.
pub struct Spotter {
    /// Every facing of every piece, with its least cell on the origin.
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
