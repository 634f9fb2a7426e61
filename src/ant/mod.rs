//! Langton's Ant, and its many-coloured relatives.

mod colony;
mod highway;
mod turn_rule;
mod walker;

pub use colony::{Colony, MAX_SIDE, MAX_STEPS, Setup};
pub use highway::{Highway, HighwayWatch};
pub use turn_rule::TurnRule;
pub use walker::{Ant, EdgeBehaviour};
