//! The fading marks that a duel's cells leave.

use crate::{
    duel::{BOARD, Duel, Side},
    life::Cell,
};

/// The share of a trail that is left after one generation.
const DECAY: f32 = 0.86;
const FAINTEST: f32 = 0.02;

#[derive(Clone, Copy, Default)]
pub struct Trail {
    /// Whose the cell last was.
    pub owner: Option<Side>,
    /// From 0 to 1.
    pub freshness: f32,
}

pub struct Trails {
    generation: u32,
    /// In reading order.
    cells: Vec<Trail>,
}

impl Default for Trails {
    fn default() -> Self {
        Self { generation: 0, cells: vec![Trail::default(); BOARD.size() as usize] }
    }
}

impl Trails {
    /// Call for each picture. Going back in time wipes the trails.
    pub fn follow(&mut self, duel: &Duel) {
        let now = duel.position().generation();
        let elapsed = now.checked_sub(std::mem::replace(&mut self.generation, now));
        let decay = elapsed.map_or(0.0, |generations| DECAY.powf(generations as f32));
        for trail in &mut self.cells {
            trail.freshness = if trail.freshness > FAINTEST { trail.freshness * decay } else { 0.0 };
        }
        for cell in duel.position().board().cells_in(BOARD) {
            self.cells[(cell.y * BOARD.width + cell.x) as usize] = Trail { owner: duel.owner(cell), freshness: 1.0 };
        }
    }

    /// Those on cells that have died.
    pub fn visible(&self) -> impl Iterator<Item = (Cell, Trail)> {
        let trails = BOARD.cells().zip(self.cells.iter().copied());
        trails.filter(|(_, trail)| trail.freshness > FAINTEST && trail.freshness < 1.0)
    }
}
