//! A pattern as a value: its cells, its rule, and what its file says about it.

use super::{Fault, Notes, PatternError, rule_link::WantedRule};
use crate::{
    life::{Board, LiveCells, PlaneFull, RuleSpec, Shape, Universe},
    text::counted,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub cells: LiveCells,
    pub spec: RuleSpec,
    pub generation: u64,
    pub notes: Notes,
    pub losses: LeftOut,
    /// Only an [`super::Unlinked`] pattern has one.
    pub wanted_rule: Option<WantedRule>,
}

/// What a file held that a pattern cannot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LeftOut {
    /// Another rule was chosen, which lacks some of the file's states. This many cells had no state left.
    pub(super) erased: u128,
    /// The other rule lacks the marks of a `History` or `Super` rule, which do not change how the live cells run.
    pub(super) marks: bool,
    /// The file in a zip that was opened, and how many more patterns the zip has.
    pub rest_of_zip: Option<(String, usize)>,
    negative_generation: bool,
}

/// A format's reader returns `None` when the text is not in that format.
pub(super) type Reading = Option<Result<Pattern, PatternError>>;

impl Pattern {
    pub fn of(universe: &Universe, notes: Notes) -> Self {
        let (cells, spec) = (universe.board.cells(), universe.spec());
        Self { cells, spec, generation: universe.generation, notes, ..Self::default() }
    }

    /// The live cells, for a board that has only two states. Marks are dropped, and other states are refused.
    pub fn into_live_shape(self) -> Result<Shape, Fault> {
        let has_marks = self.spec.rule.has_marks();
        match self.into_shape()? {
            shape if shape.highest_state() <= 1 => Ok(shape),
            shape if has_marks => Ok(shape.map_states(|state| state % 2)),
            _ => Err(Fault::StatesOnLifeBoard),
        }
    }

    pub fn into_shape(self) -> Result<Shape, PlaneFull> {
        match self.cells {
            LiveCells::Listed(shape) => Ok(shape),
            tree => Ok(tree.to_shape()?.into_owned()),
        }
    }

    pub fn to_universe(&self) -> Result<Universe, PlaneFull> {
        let board = Board::with_cells(self.spec.surface, &self.cells)?;
        Ok(Universe { board, rule: self.spec.rule.clone(), generation: self.generation })
    }

    /// How the result of [`Pattern::to_universe`] differs from the file, as phrases for the user.
    pub fn warnings(&self, universe: &Universe) -> Vec<String> {
        let mut warnings = Vec::new();
        let left_out = self.cells.population().saturating_sub(universe.board.population());
        if left_out > 0 {
            warnings.push(format!("left out {} beyond the pattern's own grid", counted(left_out, "cell")));
        }
        if self.losses.negative_generation {
            warnings.push("counted from generation 0, because the file's generation is negative".to_owned());
        }
        if self.losses.erased > 0 {
            warnings.push(format!(
                "erased {} in states that {} lacks",
                counted(self.losses.erased, "cell"),
                self.spec.rule
            ));
        }
        if let Some((path, more)) = &self.losses.rest_of_zip {
            warnings.push(format!("opened {path}; unpack the zip for its {}", counted(*more as u64, "other pattern")));
        }
        warnings
    }

    /// Returns the warnings, and also what does not matter to a run but would be missing from a saved copy.
    pub fn losses(&self, universe: &Universe) -> Vec<String> {
        let marks = self.losses.marks.then(|| "dropped the marks on its cells".to_owned());
        self.warnings(universe).into_iter().chain(marks).collect()
    }

    pub(super) fn set_generation(&mut self, text: &str) -> Result<(), Fault> {
        let stated: i128 = text.trim().replace(',', "").parse().map_err(|_| Fault::BadGeneration)?;
        self.generation = stated.max(0).try_into().map_err(|_| Fault::BadGeneration)?;
        self.losses.negative_generation = stated < 0;
        Ok(())
    }
}

impl From<Shape> for Pattern {
    fn from(shape: Shape) -> Self {
        Self { cells: shape.into(), ..Self::default() }
    }
}
