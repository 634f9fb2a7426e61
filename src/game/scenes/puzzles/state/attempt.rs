//! The level being solved, and the pieces that are on its board.

use bevy::prelude::*;

use crate::{
    life::{Cell, Undoable},
    pieces::{Piece, Placement},
    puzzle::{level::Level, referee::judge},
};

/// This resource does not exist until a level is first opened.
#[derive(Resource)]
pub struct Attempt {
    level: Level,
    pieces: Undoable<Vec<Placement>>,
    pub shows_hint: bool,
}

impl Attempt {
    /// Leaves out any of the kept pieces that the level does not allow.
    pub fn new(level: Level, kept: &[Placement]) -> Self {
        let mut pieces = Vec::new();
        for &piece in kept {
            if judge(&level, &pieces, piece).is_ok() {
                pieces.push(piece);
            }
        }
        Self { level, pieces: Undoable::new(pieces), shows_hint: false }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Whether the level has come from the editor, for its author to solve.
    pub fn is_draft(&self) -> bool {
        self.level.solution.is_empty()
    }

    pub fn pieces(&self) -> &Undoable<Vec<Placement>> {
        &self.pieces
    }

    pub fn pieces_mut(&mut self) -> &mut Undoable<Vec<Placement>> {
        &mut self.pieces
    }

    /// Returns the piece that is nearest to a cell, if any lies within two cells of it.
    pub fn piece_at(&self, cell: Cell) -> Option<Placement> {
        let within_reach = self.pieces.iter().copied().filter(|piece| piece.bounds().grown(2).contains(cell));
        within_reach.min_by_key(|piece| (piece.bounds().centre() - cell).length_squared())
    }

    /// Counts the hand's pieces of one kind that are not on the board.
    pub fn spare(&self, piece: Piece) -> usize {
        let held = self.level.hand.iter().filter(|&&other| other == piece).count();
        held - self.pieces.iter().filter(|other| other.piece == piece).count()
    }
}
