//! Notices when edits are destroying a drawing, so that it can be kept as it was before them.

use super::saved::SavedBoard;

/// So many cells of a drawing may go as a correction: 8, or 2% of a large one, but never over a quarter.
pub fn largest_correction(population: u128) -> u128 {
    (population / 50).max(8).min(population / 4)
}

/// Of the edits since cells were last added.
#[derive(Default)]
pub enum Losses {
    #[default]
    None,
    Few {
        before: Box<SavedBoard>,
        cells: u128,
    },
    /// The drawing has been kept as it was, so what is left of it needs no copy.
    Many,
}

impl Losses {
    /// Call before an edit that destroys cells. Gives the drawing to keep, once, as they become many.
    pub fn add(&mut self, lost: u128, now: impl FnOnce() -> SavedBoard) -> Option<SavedBoard> {
        let (before, cells) = match std::mem::replace(self, Losses::Many) {
            Losses::None => (Box::new(now()), lost),
            Losses::Few { before, cells } => (before, cells + lost),
            Losses::Many => return None,
        };
        if cells > largest_correction(before.universe.board.population()) {
            return Some(*before);
        }
        *self = Losses::Few { before, cells };
        None
    }
}
