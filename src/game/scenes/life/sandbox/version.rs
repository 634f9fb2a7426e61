//! One state of the sandbox.

use std::sync::Arc;

use crate::{
    game::scenes::life::{
        saved::SavedBoard,
        start::{GridChoice, Start},
    },
    life::Universe,
    pattern::Notes,
};

/// Tells one drawing from another, however each is edited and run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawingId(pub(super) u64);

/// Everything that undo brings back.
#[derive(Clone)]
pub struct Version {
    pub universe: Universe,
    pub start: Start,
    pub notes: Arc<Notes>,
    pub grid: GridChoice,
    /// Whether the user asked for the open plane, rather than a gun or a file bringing it along.
    pub prefers_plane: bool,
    /// `None` until something has been drawn.
    pub drawing: Option<DrawingId>,
    /// The same through edits and runs, and new for a board that replaces another.
    pub lineage: u64,
}

impl AsRef<Universe> for Version {
    fn as_ref(&self) -> &Universe {
        &self.universe
    }
}

impl Version {
    /// Whether the board is a drawing as it was drawn, and not what one has become or what a smaller grid has left of it.
    pub fn shows_drawing(&self) -> bool {
        let Universe { board, generation, .. } = &self.universe;
        match &self.start {
            Start::Drawn(drawn) => drawn.generation == *generation && drawn.cells.population() == board.population(),
            start => *start == Start::AsItStands,
        }
    }

    /// Of the drawing as it was drawn, if it is one.
    pub fn drawn_population(&self) -> u128 {
        match &self.start {
            Start::Drawn(drawn) => drawn.cells.population(),
            Start::AsItStands => self.universe.board.population(),
            _ => 0,
        }
    }

    pub fn to_saved(&self) -> SavedBoard {
        let Version { universe, start, notes, .. } = self.clone();
        SavedBoard { universe, start, notes, drawing_file: None }
    }

    /// `grid` is remembered if the board is the open plane, and `id` is used if it is a drawing.
    pub fn of(
        SavedBoard { universe, start, notes, drawing_file }: SavedBoard,
        grid: GridChoice,
        id: DrawingId,
    ) -> Self {
        let grid = GridChoice::of(universe.board.surface()).unwrap_or(grid);
        let drawing = (start.is_drawn() || drawing_file.is_some()).then_some(id);
        Self { universe, start, notes, grid, prefers_plane: false, drawing, lineage: 0 }
    }
}
