//! Cellular automata: their rules, the forms of a board, HashLife, and what can be learned by running them.

mod automaton;
mod board;
mod geometry;
mod grid;
mod hashlife;
mod history;
mod joining;
mod kernel;
mod limits;
mod live_cells;
#[cfg(test)]
pub mod naive;
mod period;
mod rule;
mod runner;
mod shape;
mod soup;
mod state_row;
mod states;
mod surface;
mod tiles;
pub mod tree;
mod undo;
mod universe;

pub use automaton::{Automaton, RuleFileError, is_rule_name};
pub use board::Board;
pub use geometry::{Area, COORDINATE_LIMIT, Cell, Word};
pub use grid::{Edges, Grid, MAX_SIDE};
pub use history::History;
pub use joining::{Joining, JoiningKind};
pub use limits::{FARTHEST, MAX_STATE_CELLS, MAX_WORDS, PlaneFull};
pub use live_cells::LiveCells;
pub use period::{
    Behaviour, Budget, Identifier, Identity, first_return, repetition, settled, speed, steady_growth, will_meet,
};
pub use rule::{Ring, Rule, RuleError};
pub use runner::{DEFAULT_MEMORY_MB, Engine, Leap, MAX_LEAP, Runner};
pub use shape::{Shape, ShapeBuilder, Turn};
pub use soup::{Soup, Symmetry};
pub use state_row::StateRow;
pub use surface::{RuleSpec, Surface};
pub use tree::Tree;
pub use undo::Undoable;
pub use universe::Universe;

#[cfg(test)]
pub fn identify(universe: Universe, budget: u64) -> Behaviour {
    futures_lite::future::block_on(period::identify(universe, budget))
}
