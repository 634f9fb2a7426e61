//! The fading marks that a duel's cells leave.

use crate::{
    duel::{DuelState, Side},
    life::{Area, Cell},
};

/// The share of a trail that is left after one generation.
const DECAY: f32 = 0.86;
const FAINTEST: f32 = 0.02;

#[derive(Clone, Copy, Default)]
pub struct Trail {
    /// The side whose cell was last here.
    pub owner: Option<Side>,
    /// It is 1 while the cell lives, and then fades towards 0.
    pub freshness: f32,
}

#[derive(Default)]
pub struct Trails {
    generation: u32,
    board: Area,
    /// One for each cell of the board, in reading order.
    cells: Vec<Trail>,
}

impl Trails {
    /// Brings the trails up to date, before each picture. Going back in time wipes the trails.
    pub fn follow(&mut self, duel: &DuelState) {
        self.board = duel.position().arena().board();
        self.cells.resize(self.board.size() as usize, Trail::default());
        let now = duel.position().generation();
        let elapsed = now.checked_sub(std::mem::replace(&mut self.generation, now));
        let decay = elapsed.map_or(0.0, |generations| DECAY.powf(generations as f32));
        for trail in &mut self.cells {
            trail.freshness = if trail.freshness > FAINTEST { trail.freshness * decay } else { 0.0 };
        }
        for cell in duel.position().board().cells_in(self.board) {
            self.cells[(cell.y * self.board.width + cell.x) as usize] =
                Trail { owner: duel.owner(cell), freshness: 1.0 };
        }
    }

    /// Lists the trails of cells that have died.
    pub fn visible(&self) -> impl Iterator<Item = (Cell, Trail)> {
        let trails = self.board.cells().zip(self.cells.iter().copied());
        trails.filter(|(_, trail)| trail.freshness > FAINTEST && trail.freshness < 1.0)
    }
}
