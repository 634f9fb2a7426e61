//! Finds out what a pattern does, by running a copy of it.

mod behaviour;
mod budget;
mod fingerprint;
mod growth;
mod identifier;
mod repeat;
mod scatter;
mod settling;

pub use behaviour::{Behaviour, speed};
pub use budget::Budget;
pub use growth::steady_growth;
pub use identifier::{Identifier, Identity};
pub use repeat::first_return;
pub use scatter::will_meet;
pub use settling::settled;

use super::{Board, Rule, Shape, Surface, Universe};

const MAX_PERIOD: u64 = 10_000;

/// Finds what the pattern is now, and not what it becomes. `budget` is in words stepped.
pub async fn identify(universe: Universe, budget: u64) -> Behaviour {
    let mut share = Budget::new(budget / 2);
    if scatter::is_scattering(&universe, &mut share) {
        return Behaviour::Scattering;
    }
    repeat::first_return(universe, MAX_PERIOD, &mut Budget::new(budget.saturating_sub(share.spent()))).await
}

/// Finds how a shape that is alone on a surface comes back to itself, if it does within `max_period`.
pub async fn repetition(
    shape: &Shape,
    surface: Surface,
    rule: Rule,
    max_period: u64,
    budget: &mut Budget,
) -> Behaviour {
    match Board::with_shape(surface, shape) {
        Ok(board) => repeat::first_return(Universe::new(board, rule), max_period, budget).await,
        Err(_) => Behaviour::Unknown { generations: 0 },
    }
}

#[cfg(test)]
mod tests;
