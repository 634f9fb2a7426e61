//! Tells, cheaply enough to be asked again and again, whether a board will go on as it is for ever.

use super::{Behaviour, budget::stored_words, identify};
use crate::life::Universe;

/// This much work takes some tens of milliseconds.
const BUDGET: u64 = 16_000_000;

/// Returns the board's behaviour if it is sure to last, and `None` if it is not or finding out would take too long.
pub async fn settled(universe: Universe) -> Option<Behaviour> {
    let has_hard_edges = universe.board.surface().has_hard_edges();
    // The budget is too small to recognise even a still life on such a board.
    if stored_words(&universe.board) > BUDGET / 4 {
        return None;
    }
    let behaviour = identify(universe, BUDGET).await;
    let will_crash = has_hard_edges && behaviour.is_spaceship();
    (behaviour.has_settled() && !will_crash).then_some(behaviour)
}
