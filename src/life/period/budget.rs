//! Bounds a search without a clock. The unit is the time that one word of cells takes to step.

use crate::life::{Board, Universe};

pub struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn share_spent(&self) -> f32 {
        self.spent as f32 / self.limit.max(1) as f32
    }

    pub fn charge(&mut self, work: u64) {
        self.spent = self.spent.saturating_add(work);
    }

    /// Charges for work that is still to be done, unless it is more than is left.
    pub fn afford(&mut self, work: u64) -> Option<()> {
        (self.spent.saturating_add(work) <= self.limit).then(|| self.charge(work))
    }

    /// Steps, and returns the new population, or `None` if the budget is spent or the plane is at a limit.
    pub fn step(&mut self, universe: &mut Universe) -> Option<u128> {
        self.afford(universe.board.step_cost().saturating_add(stored_words(&universe.board) / 2))?;
        universe.step().ok()?;
        Some(universe.board.population())
    }
}

/// The number of words that reading the whole board touches.
pub fn stored_words(board: &Board) -> u64 {
    match board {
        Board::Grid(_) => board.bytes() as u64 / 8,
        // Tiles keep two generations.
        Board::Tiles(_) => board.bytes() as u64 / 16,
        Board::States(_) => board.bytes() as u64 / 8,
        Board::Tree(_) => board.step_cost(),
    }
}
