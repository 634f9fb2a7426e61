//! The part of the sandbox that undo brings back.

use std::sync::Arc;

use crate::{
    game::scenes::life::{
        saved::SavedBoard,
        start::{BoardKind, GridChoice},
    },
    life::Universe,
    pattern::Notes,
};

#[derive(Clone)]
pub struct SandboxState {
    pub universe: Universe,
    pub kind: BoardKind,
    pub notes: Arc<Notes>,
    pub grid: GridChoice,
    /// Whether the user asked for the open plane, rather than a gun or a file bringing it along.
    pub prefers_plane: bool,
    /// Stays the same through edits and runs. The sandbox gives a new one to each board that replaces another.
    pub board_id: u64,
}

impl AsRef<Universe> for SandboxState {
    fn as_ref(&self) -> &Universe {
        &self.universe
    }
}

impl SandboxState {
    /// Takes the grid from the saved board, and uses `grid` only if that board is the open plane.
    pub fn of(SavedBoard { universe, kind, notes, drawing_file }: SavedBoard, grid: GridChoice) -> Self {
        let grid = GridChoice::of(universe.board.surface()).unwrap_or(grid);
        // A stored pattern is known to have been edited only by its having a file among the drawings.
        let kind = if drawing_file.is_some() { kind.edited() } else { kind };
        Self { universe, kind, notes, grid, prefers_plane: false, board_id: 0 }
    }

    pub fn to_saved(&self) -> SavedBoard {
        let Self { universe, kind, notes, .. } = self.clone();
        SavedBoard { universe, kind, notes, drawing_file: None }
    }

    /// Whether the board is a drawing as it was drawn, not a later generation or what a smaller grid left of it.
    pub fn shows_drawing(&self) -> bool {
        let Universe { board, generation, .. } = &self.universe;
        match &self.kind {
            BoardKind::Pattern(_) | BoardKind::EditedPattern(..) => false,
            BoardKind::Drawing(_) => true,
            BoardKind::DrawingRun(_, drawn) => {
                drawn.generation == *generation && drawn.cells.population() == board.population()
            }
        }
    }

    /// Returns the population of the drawing before it ran, or 0 for a pattern.
    pub fn drawn_population(&self) -> u128 {
        match &self.kind {
            BoardKind::Pattern(_) | BoardKind::EditedPattern(..) => 0,
            BoardKind::Drawing(_) => self.universe.board.population(),
            BoardKind::DrawingRun(_, drawn) => drawn.cells.population(),
        }
    }
}
