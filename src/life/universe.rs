//! A board with its rule and its generation.

use super::{Board, PlaneFull, Rule, RuleSpec};

#[derive(Clone, Debug)]
pub struct Universe {
    pub board: Board,
    pub rule: Rule,
    pub generation: u64,
}

impl Universe {
    pub fn new(board: Board, rule: Rule) -> Self {
        Self { board, rule, generation: 0 }
    }

    pub fn spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule, surface: self.board.surface() }
    }

    /// Steps one generation without HashLife. A [`super::Leap`] goes further, with the engine that suits.
    pub fn step(&mut self) -> Result<(), PlaneFull> {
        let generation = self.generation.checked_add(1).ok_or(PlaneFull::LastGeneration)?;
        match &mut self.board {
            Board::Bounded(grid) => grid.step(self.rule),
            Board::Open(plane) => plane.step(self.rule)?,
            Board::Tree(_) => return self.board.unpack().and_then(|()| self.step()),
        }
        self.generation = generation;
        Ok(())
    }
}
