//! Notices when edits are destroying something that was drawn, so that it can be kept as it was before them.

/// Returns how many erased cells count as a mere correction: 8, or 2% of a large drawing, but at most a quarter.
pub fn largest_correction(population: u128) -> u128 {
    (population / 50).max(8).min(population / 4)
}

/// How much has been erased since cells were last added.
#[derive(Default)]
pub enum Losses<T> {
    #[default]
    None,
    Few {
        before: Box<T>,
        /// How many more cells may be erased before the losses count as many.
        allowance: u128,
    },
    /// The drawing has been kept as it was before the losses, so what is left of it needs no copy.
    Many,
}

impl<T> Losses<T> {
    /// Call before an edit that destroys cells. `now` gives a copy of the drawing, and its population. When the losses
    /// become many, this returns the copy from before the first of them, once.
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
