//! What the tools need of a board.

use bevy::{ecs::component::Mutable, prelude::*};

use crate::life::{Area, Automaton, Board, PlaneFull, Shape, Surface, Universe};

pub trait EditableBoard: Resource<Mutability = Mutable> {
    fn board(&self) -> &Board;

    /// Returns a value that differs after any change to the board.
    fn version(&self) -> (u64, u64);

    fn rule(&self) -> &Automaton {
        &Automaton::LIFE
    }

    /// Puts some cells alone on the open plane, to be run as they would on this board.
    fn alone(&self, cells: &Shape) -> Result<Universe, PlaneFull> {
        Ok(Universe::new(Board::with_shape(Surface::Plane, cells)?, self.rule().clone()))
    }

    /// Returns the area in which cells can be.
    fn extent(&self) -> Area {
        self.board().surface().extent()
    }

    /// Returns the area that "Select all" selects.
    fn whole(&self) -> Option<Area> {
        self.board().surface().area().or_else(|| self.board().bounds())
    }

    /// Starts an edit that one undo takes back, however often it is amended.
    fn begin_edit(&mut self);

    /// Empties some cells and then gives others their states, or does neither.
    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull>;

    /// Does what [`Self::amend`] does, for cells that only move and so do not count as destroyed.
    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.amend(removed, added)
    }

    /// Returns the other things on the board, such as goals. One that is wholly in a selection moves with it.
    fn areas(&self) -> Vec<Area> {
        Vec::new()
    }

    /// Moves some of the [`Self::areas`], given by index, as a part of the current edit.
    fn move_areas(&mut self, _moved: &[(usize, Area)]) {}

    fn edit(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.begin_edit();
        self.amend(removed, added)
    }
}
