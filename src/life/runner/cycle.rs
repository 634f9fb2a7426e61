//! A bounded grid must come round again sooner or later, and from then on whole rounds need not be run.

use crate::life::Grid;

/// Brent's method: one earlier grid is kept, and is replaced after twice as many looks each time.
#[derive(Default)]
pub struct Cycle {
    /// With the generations that were left then.
    earlier: Option<(Grid, u64)>,
    looks: u64,
}

impl Cycle {
    /// How many of the generations that are `left` would only bring the grid back to where it is.
    pub fn skip(&mut self, grid: &Grid, left: u64) -> u64 {
        if let Some((_, left_then)) = self.earlier.as_ref().filter(|(earlier, _)| earlier == grid) {
            return left - left % (left_then - left);
        }
        self.looks += 1;
        if self.looks.is_power_of_two() && left > 0 {
            self.earlier = Some((grid.clone(), left));
        }
        0
    }
}
