//! Life-like automata: two boards over one word-wise kernel, and what can be learned by running them.

mod board;
mod geometry;
mod grid;
mod history;
mod kernel;
#[cfg(test)]
pub mod naive;
mod period;
mod plane;
mod rule;
mod shape;
mod surface;

pub use board::{Board, Universe};
pub use geometry::{Area, COORDINATE_LIMIT, Cell, Word};
pub use grid::{Edges, Grid, MAX_SIDE};
pub use history::{History, Undo};
pub use period::{Behaviour, Identifier, Identity, settled, speed};
pub use plane::{MAX_TILES, PlaneFull};
pub use rule::{Ring, Rule, RuleError};
pub use shape::{Shape, ShapeBuilder, Turn};
pub use surface::{RuleSpec, Surface};

#[cfg(test)]
pub fn identify(universe: Universe, budget: u64) -> Behaviour {
    crate::pause::finish(period::identify(universe, budget))
}
