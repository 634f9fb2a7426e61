//! A bounded board must repeat sooner or later, and from then on whole periods can be skipped.

use crate::life::{Board, Universe};

/// A two-state board of fewer bytes than `SMALL_BOARD` is checked in every round of the rule in a `LONG_RUN`.
const SMALL_BOARD: usize = 64_000;
const LONG_RUN: u64 = 100_000;
/// Other boards are checked this often. The checks must be evenly spaced, or they might never meet the same phase.
/// It is even, as the period of a flashing rule must be.
const INTERVAL: u64 = 512;

/// Uses Brent's method: one earlier board is kept, and is replaced after twice as many checks each time.
#[derive(Default)]
pub struct CycleFinder {
    /// An earlier board, and the number of generations that were left at that time.
    earlier: Option<(Board, u64)>,
    checks: u64,
}

impl CycleFinder {
    /// How many of the generations that are `left` may be run before the next check.
    pub fn until_check(universe: &Universe, left: u64) -> u64 {
        (left - 1) % interval(universe, left) + 1
    }

    /// How many of the generations that are `left` would only bring the board back to where it is.
    pub fn skip(&mut self, universe: &Universe, left: u64) -> u64 {
        let board = &universe.board;
        if left == 0 || !left.is_multiple_of(interval(universe, left)) {
            return 0;
        } else if let Some((_, left_then)) = self.earlier.as_ref().filter(|(earlier, _)| board.is_same_as(earlier)) {
            return left - left % (left_then - left);
        }
        self.checks += 1;
        if self.checks.is_power_of_two() {
            self.earlier = Some((board.clone(), left));
        }
        0
    }
}

fn interval(universe: &Universe, left: u64) -> u64 {
    let Universe { board, rule, .. } = universe;
    if board.bytes() < SMALL_BOARD && !board.has_states() && left > LONG_RUN { rule.phases() } else { INTERVAL }
}
