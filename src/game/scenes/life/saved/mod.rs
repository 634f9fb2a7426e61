//! A Life board as the game keeps it. It is not RLE, because the largest boards exceed the limits on opened files.

mod stored;
mod v1;
mod v4;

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
    /// The name of the board's file in Your drawings, if it has one.
    pub drawing_file: Option<String>,
}

impl SavedBoard {
    /// Makes a board of a pattern that comes from a file, a paste or another scene.
    pub fn opened(universe: Universe, notes: Notes) -> Self {
        let kind = BoardKind::Pattern(Start::Opened(Snapshot::of(&universe)));
        Self { kind, universe, notes: Arc::new(notes), drawing_file: None }
    }

    /// Returns the cells as they were drawn, even if the drawing has run since.
    pub fn drawn_cells(&self) -> Cow<'_, LiveCells> {
        match &self.kind {
            BoardKind::DrawingRun(_, drawn) => Cow::Borrowed(&drawn.cells),
            _ => Cow::Owned(self.universe.board.cells()),
        }
    }

    /// Compares the drawn cells. Trees cannot be compared cell by cell, so their populations and bounds are.
    pub fn is_same_drawing(&self, other: &SavedBoard) -> bool {
        match (&*self.drawn_cells(), &*other.drawn_cells()) {
            (LiveCells::Listed(one), LiveCells::Listed(other)) => one == other,
            (one, other) => (one.population(), one.bounds()) == (other.population(), other.bounds()),
        }
    }

    /// If the grid has become too small for the drawing, puts it back as it was drawn, on the open plane.
    pub fn uncropped(mut self) -> Self {
        let grid = self.universe.board.surface().extent();
        if let BoardKind::DrawingRun(_, drawn) = &self.kind
            && drawn.cells.bounds().is_some_and(|bounds| !grid.encloses(bounds))
            && let Ok(board) = Board::with_cells(Surface::Plane, &drawn.cells_under(&self.universe.rule))
            && self.universe.rule.check_surface(Surface::Plane).is_ok()
        {
            self.universe = Universe { board, generation: drawn.generation, ..self.universe };
        }
        self
    }
}
