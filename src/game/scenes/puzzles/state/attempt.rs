//! The level being solved, and the pieces that are on its board.

use bevy::prelude::*;

use crate::{
    life::{Cell, Undoable},
    pieces::{Piece, Placement},
    puzzle::{level::Level, referee::judge},
};

/// It exists from the first visit to the scene.
#[derive(Resource)]
pub struct Attempt {
    level: Level,
    pieces: Undoable<Vec<Placement>>,
    pub shows_hint: bool,
}

impl Attempt {
    /// Leaves out any of the pieces that the level does not allow.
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

    /// It has come from the editor, to be solved for the first time.
    pub fn is_draft(&self) -> bool {
        self.level.solution.is_empty()
    }

    pub fn pieces(&self) -> &Undoable<Vec<Placement>> {
        &self.pieces
    }

    pub fn pieces_mut(&mut self) -> &mut Undoable<Vec<Placement>> {
        &mut self.pieces
    }

    /// The one that is nearest to a cell, if any is within reach of it.
    pub fn piece_at(&self, cell: Cell) -> Option<Placement> {
        let within_reach = self.pieces.iter().copied().filter(|piece| piece.bounds().grown(2).contains(cell));
        within_reach.min_by_key(|piece| (piece.bounds().centre() - cell).length_squared())
    }

    /// How many of a piece are not on the board.
    pub fn spare(&self, piece: Piece) -> usize {
        let held = self.level.hand.iter().filter(|&&other| other == piece).count();
        held - self.pieces.iter().filter(|other| other.piece == piece).count()
    }
}
