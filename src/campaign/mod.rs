//! What a person plays for: missions, the daily duel, a friend's score, and arenas of their own.
//!
//! Each is a [`Scenario`], which is the rules of `fleet` on another board, against an AI.

mod challenge;
pub mod daily;
mod goal;
mod hints;
mod idleness;
mod mission;
mod occasion;
mod scenario;
mod score;
#[cfg(test)]
pub mod tests;

pub use challenge::{Challenge, ChallengeCheck, ChallengeError};
pub use goal::Goal;
pub use hints::hints;
pub use idleness::fair_seed;
pub use mission::{Mission, first_ships};
pub use occasion::Occasion;
pub use scenario::{Forces, Scenario, ScenarioError, TIME_LIMIT, limits};
pub use score::Points;

use crate::duel::Side;

/// In every scenario the person is on this side.
pub const PERSON: Side = Side::Left;
