//! What the tools need of a board.

use bevy::{ecs::component::Mutable, prelude::*};

use crate::life::{Area, Board, PlaneFull, Rule, Shape};

pub trait EditableBoard: Resource<Mutability = Mutable> {
    fn board(&self) -> &Board;

    fn rule(&self) -> Rule {
        Rule::LIFE
    }

    /// What "select all" takes.
    fn whole(&self) -> Option<Area> {
        self.board().surface().area().or_else(|| self.board().bounds())
    }

    /// Starts an edit that one undo takes back, however often it is amended.
    fn begin_edit(&mut self);

    /// Kills some cells and then brings others to life, or does neither.
    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull>;

    fn edit(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.begin_edit();
        self.amend(removed, added)
    }
}
