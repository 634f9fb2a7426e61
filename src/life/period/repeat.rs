//! Runs a pattern until it has its present shape again.

use futures_lite::future::yield_now;

use super::{Behaviour, Budget, fingerprint::Fingerprint};
use crate::life::Universe;

/// Gives up after `max_period` generations. It never answers `Scattering`.
pub async fn first_return(mut universe: Universe, max_period: u64, budget: &mut Budget) -> Behaviour {
    let population = universe.board.population();
    if population == 0 {
        return Behaviour::Empty;
    }
    let start = Fingerprint::of(&universe.board, budget);
    let mut generations = 0_u64;
    while generations < max_period
        && let Some(now @ 1..) = budget.step(&mut universe)
    {
        generations += 1;
        yield_now().await;
        let board = &universe.board;
        if now == population
            && generations.is_multiple_of(universe.rule.phases())
            && let Some(travel) = Fingerprint::of(board, budget).travel_since(start, generations, board, budget)
        {
            return Behaviour::repeating(generations, travel);
        }
    }
    Behaviour::Unknown { generations }
}
