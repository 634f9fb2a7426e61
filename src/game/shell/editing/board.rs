//! What the tools need of a board.

use bevy::{ecs::component::Mutable, prelude::*};

use crate::life::{Area, Board, PlaneFull, Rule, Shape};

pub trait EditableBoard: Resource<Mutability = Mutable> {
    fn board(&self) -> &Board;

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

    /// As a part of the same edit, takes along whatever else lies wholly in an area whose cells have moved.
    fn carry(&mut self, _from: Area, _movement: impl Fn(Area) -> Area) {}

    fn edit(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.begin_edit();
        self.amend(removed, added)
    }
}
