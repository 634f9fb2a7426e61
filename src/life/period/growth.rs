//! Tells a gun from other patterns that grow steadily. This is by observation, and no proof.

use super::{Behaviour, Budget, scatter::without_escapers};
use crate::life::Universe;

/// The growth must have been regular for this many generations, and for two periods after the first two.
const LEAST_EVIDENCE: usize = 250;
/// A gun's own period may be up to this many times the period of its population.
const MOST_SHOTS_A_PERIOD: u64 = 4;

/// Finds the shortest period over which the latest populations always gain the same, and when that began.
pub fn steady_growth(counts: &[u128]) -> Option<(u64, u64)> {
    (1..counts.len() / 4).find_map(|period| {
        // A spaceship's population may pulse, so the gain may differ from one generation to the next.
        let is_regular = |now: usize| counts[now] + counts[now - 2 * period] == 2 * counts[now - period];
        let evidence = (2 * period..counts.len()).rev().take_while(|&now| is_regular(now)).count();
        let is_growing = counts[counts.len() - 1] > counts[counts.len() - 1 - period];
        let start = counts.len() - evidence - 2 * period;
        (is_growing && evidence >= LEAST_EVIDENCE.max(2 * period)).then_some((period as u64, start as u64))
    })
}

/// The pattern is a gun if all but the spaceships that it has fired comes back in the same place.
pub fn kind_of_growth(universe: &Universe, period: u64, budget: &mut Budget) -> Behaviour {
    let mut gun_period = || {
        let (gun, mut later) = (without_escapers(universe, budget)?, universe.clone());
        for generation in 1..=MOST_SHOTS_A_PERIOD * period {
            budget.step(&mut later)?;
            let could_be_period = generation.is_multiple_of(period) || period.is_multiple_of(generation);
            if could_be_period && without_escapers(&later, budget)? == gun {
                return Some(generation);
            }
        }
        None
    };
    gun_period().map_or(Behaviour::Growing { period }, |period| Behaviour::Gun { period })
}
