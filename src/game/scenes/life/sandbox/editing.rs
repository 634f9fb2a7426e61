//! What an edit does to the sandbox: it makes a drawing, goes on with one, or begins to destroy one.

use std::borrow::Cow;

use bevy::prelude::*;

use super::{RunState, Sandbox};
use crate::{
    game::{
        scenes::life::start::{BoardKind, DrawingId, Start},
        shell::editing::{board::EditableBoard, losses::Losses},
    },
    life::{Automaton, Board, PlaneFull, Shape, Universe},
};

impl EditableBoard for Sandbox {
    fn board(&self) -> &Board {
        &self.now.universe.board
    }

    fn version(&self) -> (u64, u64) {
        (self.revision(), self.now.universe.generation)
    }

    fn rule(&self) -> &Automaton {
        &self.now.universe.rule
    }

    fn alone(&self, cells: &Shape) -> Result<Universe, PlaneFull> {
        self.now.universe.alone(&self.adopted(cells))
    }

    fn begin_edit(&mut self) {
        self.now.remember(self.now.clone());
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let lost = u128::from(removed.population());
        if lost == 0 && !added.is_empty() {
            self.losses = Losses::None;
        } else if added.is_empty() && matches!(self.losses, Losses::None) && lost == self.board().population() {
            // A drawing that is wiped by one edit needs no copy, because its own file keeps it.
            self.keep_drawing(self.to_saved());
        } else {
            self.note_loss(lost);
        }
        self.rearrange(removed, added)
    }

    /// On a torus, added cells that lie past an edge wrap round.
    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        // Editing what a drawing has become begins another drawing, so that the first stays as it was drawn.
        let begins_another = matches!(self.kind(), BoardKind::DrawingRun(..))
            && self.run == RunState::Stopped
            && !self.now.shows_drawing();
        if begins_another {
            self.keep_drawing(self.to_saved());
        }
        let added = &*self.adopted(added);
        let board = &mut self.now.universe.board;
        let is_cut = board.surface().torus().zip(added.bounds()).is_some_and(|(torus, bounds)| !torus.encloses(bounds));
        let wrapped =
            is_cut.then(|| Shape::of_states(added.states().map(|(cell, state)| (board.wrapped(cell), state))));
        board.remove(removed)?;
        if let Err(limit) = board.add(wrapped.as_ref().unwrap_or(added)) {
            board.add(removed)?;
            return Err(limit);
        }
        self.note_edit();
        if matches!(self.kind().start(), Some(Start::Library(_))) {
            self.now.notes = default();
        }
        self.now.kind = if self.run == RunState::Running {
            self.kind().edited()
        } else if added.is_empty() && self.is_empty() {
            (self.losses, self.now.notes) = default();
            BoardKind::Pattern(Start::Empty)
        } else {
            BoardKind::Drawing(self.drawing().filter(|_| !begins_another).unwrap_or_else(DrawingId::unique))
        };
        Ok(())
    }
}

impl Sandbox {
    /// Cells that were picked up under another rule may have states that this one lacks.
    fn adopted<'a>(&self, cells: &'a Shape) -> Cow<'a, Shape> {
        match usize::from(cells.highest_state()) < self.rule().states() {
            true => Cow::Borrowed(cells),
            false => Cow::Owned(cells.map_states(|state| self.rule().adopt(state, false))),
        }
    }
}
