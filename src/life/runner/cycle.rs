//! A bounded grid must repeat sooner or later, and from then on whole periods can be skipped.

use crate::life::Grid;

/// Uses Brent's method: one earlier grid is kept, and is replaced after twice as many checks each time.
#[derive(Default)]
pub struct CycleFinder {
    /// An earlier grid, and the number of generations that were left at that time.
    earlier: Option<(Grid, u64)>,
    checks: u64,
}

impl CycleFinder {
    /// How many of the generations that are `left` would only bring the grid back to where it is.
    pub fn skip(&mut self, grid: &Grid, left: u64) -> u64 {
        if let Some((_, left_then)) = self.earlier.as_ref().filter(|(earlier, _)| earlier == grid) {
            return left - left % (left_then - left);
        }
        self.checks += 1;
        if self.checks.is_power_of_two() && left > 0 {
            self.earlier = Some((grid.clone(), left));
        }
        0
    }
}
