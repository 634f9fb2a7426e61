//! Watches a future for gliders that fly towards one side.

use crate::{
    duel::{Position, Side},
    life::Grid,
    pieces::{Piece, Placement, Spotter},
};

/// The board is searched twice in this many generations, since a glider is recognised only in every other one.
const INTERVAL: u32 = 24;

/// A generation, and where a glider was in it.
pub type Sighting = (u32, Placement);

pub struct GliderWatch {
    towards: Side,
    spotter: Spotter,
    /// The boards of the last two searches.
    earlier_boards: [Option<Grid>; 2],
    /// Everything that looked like such a glider. Much of it is part of an explosion, and soon gone.
    glimpses: Vec<Sighting>,
    /// The gliders that were seen again, after flying on for a whole interval.
    pub sightings: Vec<Sighting>,
}

impl GliderWatch {
    pub fn new(towards: Side) -> Self {
        let spotter = Spotter::new(&[Piece::glider()]);
        Self { towards, spotter, earlier_boards: [None, None], glimpses: Vec::new(), sightings: Vec::new() }
    }

    pub fn follow(&mut self, position: &Position) {
        let now = position.generation();
        let Some(earlier) = self.earlier_boards.get_mut((now % INTERVAL) as usize) else { return };
        // Most live cells are ash, and leaving those out makes the search quick.
        let mut new_cells = position.board().clone();
        earlier.replace(new_cells.clone()).inspect(|earlier| new_cells.subtract(earlier));
        let is_coming = |glider: &Placement| (glider.velocity().x < 0) == (self.towards == Side::Left);
        for glider in self.spotter.find(&new_cells).filter(is_coming) {
            let earlier = glider.flown(-i64::from(INTERVAL / glider.piece.spec().period));
            if self.glimpses.contains(&(now.wrapping_sub(INTERVAL), earlier)) {
                self.sightings.push((now, glider));
            }
            self.glimpses.push((now, glider));
        }
    }
}
