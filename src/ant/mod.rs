//! Langton's Ant, and its many-coloured relatives.

mod colony;
mod highway;
mod turn_rule;
mod undo_log;
mod walk;
mod walker;

pub use colony::{Colony, MAX_SIDE, MAX_STEPS, NoRoom, Setup};
pub use highway::Highway;
pub use turn_rule::TurnRule;
pub use walk::Walk;
pub use walker::{Ant, EdgeBehaviour};
