//! A Life board as the game keeps it. Not RLE, because the largest boards are past the limits for files from elsewhere.

mod stored;
mod v1;
mod v2;

use std::{borrow::Cow, sync::Arc};

use super::start::{BoardKind, Snapshot, Start};
use crate::{
    life::{Board, LiveCells, Surface, Universe},
    pattern::Notes,
};

#[derive(Clone)]
pub struct SavedBoard {
    pub universe: Universe,
    pub kind: BoardKind,
    pub notes: Arc<Notes>,
    /// The name of its file among the drawings.
    pub drawing_file: Option<String>,
}

impl SavedBoard {
    /// A pattern from elsewhere.
    pub fn opened(universe: Universe, notes: Notes) -> Self {
        let kind = BoardKind::Pattern(Start::Opened(Snapshot::of(&universe)));
        Self { kind, universe, notes: Arc::new(notes), drawing_file: None }
    }

    /// As they were drawn, and not what they have become.
    pub fn drawn_cells(&self) -> Cow<'_, LiveCells> {
        match &self.kind {
            BoardKind::DrawingRun(_, drawn) => Cow::Borrowed(&drawn.cells),
            _ => Cow::Owned(self.universe.board.cells()),
        }
    }

    /// Trees are never equal, so they are compared by their counts and bounds.
    pub fn is_same_drawing(&self, other: &SavedBoard) -> bool {
        match (&*self.drawn_cells(), &*other.drawn_cells()) {
            (LiveCells::Listed(one), LiveCells::Listed(other)) => one == other,
            (one, other) => (one.population(), one.bounds()) == (other.population(), other.bounds()),
        }
    }

    /// A drawing whose grid has since become too small for it goes back to its start, on the open plane.
    pub fn uncropped(mut self) -> Self {
        let grid = self.universe.board.surface().extent();
        if let BoardKind::DrawingRun(_, drawn) = &self.kind
            && drawn.cells.bounds().is_some_and(|bounds| !grid.encloses(bounds))
            && let Ok(board) = Board::with_cells(Surface::Plane, &drawn.cells)
        {
            self.universe = Universe { board, generation: drawn.generation, ..self.universe };
        }
        self
    }
}
