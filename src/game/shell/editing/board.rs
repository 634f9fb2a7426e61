//! What the tools need of a board.

use bevy::{ecs::component::Mutable, prelude::*};

use crate::life::{Area, Board, PlaneFull, Rule, Shape};

pub trait EditableBoard: Resource<Mutability = Mutable> {
    fn board(&self) -> &Board;

    /// It differs after any change to the board.
    fn version(&self) -> (u64, u64);

    fn rule(&self) -> Rule {
        Rule::LIFE
    }

    /// Where cells can be.
    fn extent(&self) -> Area {
        self.board().surface().extent()
    }

    /// What "select all" takes.
    fn whole(&self) -> Option<Area> {
        self.board().surface().area().or_else(|| self.board().bounds())
    }

    /// Starts an edit that one undo takes back, however often it is amended.
    fn begin_edit(&mut self);

    /// Kills some cells and then brings others to life, or does neither.
    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull>;

    /// The same for cells that only move, so that nothing is destroyed.
    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.amend(removed, added)
    }

    /// Whatever else is on the board, and goes along with a selection that holds it wholly.
    fn areas(&self) -> Vec<Area> {
        Vec::new()
    }

    /// As a part of the same edit, moves some of the [`Self::areas`], by index.
    fn move_areas(&mut self, _moved: &[(usize, Area)]) {}

    fn edit(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.begin_edit();
        self.amend(removed, added)
    }
}
