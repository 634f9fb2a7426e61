//! A board with its rule and its generation.

use std::borrow::Cow;

use super::{
    Automaton, Board, LiveCells, PlaneFull, Rule, RuleSpec, Shape, Surface, automaton::BOUNDARY, kernel::BitRule,
};

/// The number of generations between looks at whether a grid has become quiet.
const REVIEW_INTERVAL: u64 = 512;

/// The board has no state that the rule lacks.
#[derive(Clone, Debug)]
pub struct Universe {
    pub board: Board,
    pub rule: Automaton,
    pub generation: u64,
}

impl Universe {
    pub fn new(board: Board, rule: impl Into<Automaton>) -> Self {
        Self { board, rule: rule.into(), generation: 0 }
    }

    pub fn spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule.clone(), surface: self.board.surface() }
    }

    /// Some cells alone on the open plane, under the same rule and in the same generation.
    pub fn alone(&self, cells: &Shape) -> Result<Self, PlaneFull> {
        self.rule.check_surface(Surface::Plane)?;
        Ok(self.with_board(Board::with_shape(Surface::Plane, cells)?))
    }

    pub fn with_board(&self, board: Board) -> Self {
        Self { board, rule: self.rule.clone(), generation: self.generation }
    }

    /// The same board under another rule. States that the rule lacks are erased, but a marked cell stays alive.
    pub fn with_rule(&self, rule: Automaton) -> Result<Self, PlaneFull> {
        let adopt = |state: u8| rule.adopt(state, self.rule.has_marks());
        let keeps_all = (0..=u8::MAX).take(self.rule.states()).all(|state| adopt(state) == state);
        let board = match keeps_all {
            true => self.board.clone(),
            false => Board::with_cells(self.board.surface(), &self.board.cells().map_states(adopt))?,
        };
        Ok(Self { board, rule, generation: self.generation })
    }

    /// The live cells without their marks, unless a boundary makes them run differently. Any other board is as it is.
    pub fn unmarked(&self) -> Cow<'_, Self> {
        let has_boundary = |cells: LiveCells| !cells.map_states(|state| u8::from(state == BOUNDARY)).is_empty();
        let live_rule = self.rule.live_rule().filter(|_| self.rule.has_marks() && !has_boundary(self.board.cells()));
        live_rule.and_then(|rule| self.with_rule(rule.into()).ok()).map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// The number of live cells. Marks on dead cells do not count.
    pub fn population(&self) -> u128 {
        if self.rule.has_marks() { self.board.odd_population() } else { self.board.population() }
    }

    /// The rule, if it is Life-like and the edges are plain, as a census needs.
    pub fn life_like(&self) -> Option<Rule> {
        self.rule.life_like().filter(|_| !matches!(self.board.surface(), Surface::Joined(_)))
    }

    /// This generation's rule, if it and the surface suit the boards that have one bit for each cell.
    #[inline]
    pub(super) fn in_bits(&self) -> Option<BitRule> {
        let is_joined = matches!(&self.board, Board::States(states) if matches!(states.surface(), Surface::Joined(_)));
        self.rule.in_bits(self.generation).filter(|_| !is_joined)
    }

    /// Gives the board the form in which the direct engine steps it.
    pub fn unpack(&mut self) -> Result<(), PlaneFull> {
        if self.in_bits().is_some() { self.board.use_bits() } else { self.board.use_states() }
    }

    /// Steps one generation without HashLife. A [`super::Leap`] goes further, with the engine that suits.
    pub fn step(&mut self) -> Result<(), PlaneFull> {
        let generation = self.generation.checked_add(1).ok_or(PlaneFull::LastGeneration)?;
        match (self.in_bits(), &mut self.board) {
            (Some(rule), Board::Grid(grid)) => grid.step(rule),
            (Some(rule), Board::Tiles(tiles)) => tiles.step(rule)?,
            (None, Board::States(states)) => states.step(&self.rule, self.generation)?,
            _ => return self.unpack().and_then(|()| self.step()),
        }
        self.arrive_at(generation);
        Ok(())
    }

    /// Steps from one to `most` generations without HashLife. It takes more than one only if that is faster.
    pub(super) fn advance(&mut self, most: u64) -> Result<(), PlaneFull> {
        let most = most.min(u64::MAX - self.generation);
        let done = match (self.in_bits().filter(|rule| !rule.is_alternating()), &mut self.board) {
            (Some(rule), Board::Grid(grid)) => {
                let generations = most.min(REVIEW_INTERVAL - self.generation % REVIEW_INTERVAL);
                grid.advance(rule, generations);
                generations
            }
            (Some(rule), Board::Tiles(tiles)) => tiles.advance_in_bands(rule, most),
            _ => 0,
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
        if generation.is_multiple_of(REVIEW_INTERVAL)
            && let Some(rule) = self.in_bits()
        {
            self.board.split_if_quiet(rule);
        }
    }
}
