//! A pattern as a value: its cells, its rule, and what its file says about it.

use super::{Notes, PatternError};
use crate::life::{Area, Board, Cell, PlaneFull, RuleSpec, Shape, Universe};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    pub spec: RuleSpec,
    pub generation: u64,
    pub notes: Notes,
}

/// A reader answers `None` when the text is not in its format.
pub(super) type Reading = Option<Result<Pattern, PatternError>>;

impl Pattern {
    pub fn of(universe: &Universe, notes: Notes) -> Self {
        Self { shape: universe.board.shape(), spec: universe.spec(), generation: universe.generation, notes }
    }

    pub fn to_universe(&self) -> Result<Universe, PlaneFull> {
        let board = Board::with_shape(self.spec.surface, &self.shape)?;
        Ok(Universe { board, rule: self.spec.rule, generation: self.generation })
    }

    /// How many cells [`Pattern::to_universe`] found no room for.
    pub fn left_out_of(&self, universe: &Universe) -> u64 {
        self.shape.population() - universe.board.population()
    }

    /// For formats that give no position: on a bounded surface, the pattern goes in the middle.
    pub(super) fn centred_if_bounded(mut self) -> Self {
        if self.spec.surface.area().is_some() {
            self.shape = self.shape.centred_on(Cell::default());
        }
        self
    }

    pub(super) fn bounds(&self) -> Area {
        self.shape.bounds().unwrap_or_default()
    }
}
