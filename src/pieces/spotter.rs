//! Finds pieces on a board, wherever they stand or fly by themselves.

use super::{Piece, Placement};
use crate::life::{Cell, Grid, Word};

/// Recognises some pieces by their pictures. A glider or a light ship looks like its picture every other generation.
pub struct Spotter {
    /// Every facing of every piece, with its other cells. Its first cell, at the top of its left column, is the origin.
    shapes: Vec<(Placement, Vec<Cell>)>,
}

impl Spotter {
    pub fn new(pieces: &[Piece]) -> Self {
        let on_origin = |facing: &Placement| facing.shifted(facing.cells().min().unwrap_or_default() * -1);
        let with_cells = |shape: Placement| (shape, shape.cells().filter(|&cell| cell != Cell::default()).collect());
        Self { shapes: pieces.iter().flat_map(|piece| piece.facings()).map(on_origin).map(with_cells).collect() }
    }

    pub fn find(&self, board: &Grid) -> impl Iterator<Item = Placement> {
        // A piece that stands alone has nothing alive just above its first cell, or in the three cells to the left.
        let firsts = board.words_in(board.area()).flat_map(|word| {
            let row = |y| if board.area().rows().contains(&y) { board.word_at(word.x, y) } else { 0 };
            let (above, below) = (row(word.y - 1), row(word.y + 1));
            Word { bits: word.bits & !(above | (above | word.bits | below) << 1), ..word }.cells()
        });
        let found = firsts.flat_map(move |first| {
            let present =
                self.shapes.iter().filter(move |(_, cells)| cells.iter().all(|&cell| board.get(first + cell)));
            present.map(move |(shape, _)| shape.shifted(first))
        });
        found.filter(|piece| board.count_in(piece.bounds().grown(1)) as usize == piece.cells().count())
    }
}
