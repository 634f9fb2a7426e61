//! Notices when edits are destroying something that was drawn, so that it can be kept as it was before them.

/// So many cells may go as a correction: 8, or 2% of a large drawing, but never over a quarter.
pub fn largest_correction(population: u128) -> u128 {
    (population / 50).max(8).min(population / 4)
}

/// Of the edits since cells were last added.
#[derive(Default)]
pub enum Losses<T> {
    #[default]
    None,
    Few {
        before: Box<T>,
        /// How many more may go.
        allowance: u128,
    },
    /// It has been kept as it was, so what is left of it needs no copy.
    Many,
}

impl<T> Losses<T> {
    /// Call before an edit that destroys cells. `now` gives a copy, with its population. The first such copy comes back,
    /// once, as the losses become many.
    pub fn add(&mut self, lost: u128, now: impl FnOnce() -> (T, u128)) -> Option<T> {
        let (before, allowance) = match std::mem::replace(self, Losses::Many) {
            Losses::None => {
                let (copy, population) = now();
                (Box::new(copy), largest_correction(population))
            }
            Losses::Few { before, allowance } => (before, allowance),
            Losses::Many => return None,
        };
        let Some(allowance) = allowance.checked_sub(lost) else { return Some(*before) };
        *self = Losses::Few { before, allowance };
        None
    }
}
