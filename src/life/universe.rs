//! A board with its rule and its generation.

use super::{Board, PlaneFull, Rule, RuleSpec};

/// The number of generations between looks at whether a grid has become quiet.
const REVIEW_INTERVAL: u64 = 512;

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
            Board::Grid(grid) => grid.step(self.rule),
            Board::Tiles(tiles) => tiles.step(self.rule)?,
            Board::Tree(_) => return self.board.unpack().and_then(|()| self.step()),
        }
        self.arrive_at(generation);
        Ok(())
    }

    /// Steps from one to `most` generations without HashLife. It takes more than one only if that is faster.
    pub(super) fn advance(&mut self, most: u64) -> Result<(), PlaneFull> {
        let most = most.min(u64::MAX - self.generation);
        let done = match &mut self.board {
            Board::Grid(grid) => {
                let generations = most.min(REVIEW_INTERVAL - self.generation % REVIEW_INTERVAL);
                grid.advance(self.rule, generations);
                generations
            }
            Board::Tiles(tiles) => tiles.advance_in_bands(self.rule, most),
            Board::Tree(_) => 0,
        };
        if done == 0 {
            return self.step();
        }
        self.arrive_at(self.generation + done);
        Ok(())
    }

    /// Counts the generations, and gives a bounded board the form that suits it now.
    #[inline(always)]
    fn arrive_at(&mut self, generation: u64) {
        self.generation = generation;
        self.board.join_if_busy();
        if generation.is_multiple_of(REVIEW_INTERVAL) {
            self.board.split_if_quiet(self.rule);
        }
    }
}
