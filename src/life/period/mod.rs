//! Finds out what a pattern does, by running a copy of it.

mod behaviour;
mod budget;
mod fingerprint;
mod identifier;
mod repeat;
mod scatter;
mod settling;

pub use behaviour::{Behaviour, speed};
use budget::Budget;
pub use identifier::{Identifier, Identity};
pub use settling::settled;

use super::Universe;

const MAX_GENERATIONS: u64 = 10_000;

/// What the pattern is as it stands, and not what it becomes. `budget` is in words stepped.
pub async fn identify(universe: Universe, budget: u64) -> Behaviour {
    let mut share = Budget::new(budget / 2);
    if scatter::is_scattering(&universe, &mut share) {
        return Behaviour::Scattering;
    }
    repeat::first_return(universe, MAX_GENERATIONS, &mut Budget::new(budget.saturating_sub(share.spent()))).await
}

#[cfg(test)]
mod tests;
