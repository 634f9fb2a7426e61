//! A pattern as a value: its cells, its rule, and what its file says about it.

use super::PatternError;
use crate::life::{Area, Board, Cell, PlaneFull, RuleSpec, Shape, Universe};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    pub spec: RuleSpec,
    pub generation: u64,
    pub notes: Notes,
}

/// What a file says about its pattern, as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    /// More than any published pattern has. The rest is dropped, so that comments cannot exhaust memory.
    const MAX_COMMENTS: usize = 20_000;

    pub(super) fn comment(&mut self, text: &str) {
        if self.comments.len() < Self::MAX_COMMENTS {
            self.comments.push(printable(text.strip_prefix(' ').unwrap_or(text)));
        }
    }

    /// A second name becomes a comment.
    pub fn set_name(&mut self, text: &str) {
        match (&self.name, text.trim()) {
            (_, "") => {}
            (None, name) => self.name = Some(printable(name)),
            (Some(_), other) => self.comment(other),
        }
    }
}

fn printable(text: &str) -> String {
    const MAX_LENGTH: usize = 2000;
    text.chars().take(MAX_LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect()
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
