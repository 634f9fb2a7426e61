//! Watches a future for gliders that fly towards one side.

use crate::{
    duel::{Position, Side},
    pieces::{Piece, Placement, Spotter},
};

/// The board is searched twice in this many generations, since a glider is recognised only in every other one.
const INTERVAL: u32 = 24;

/// A generation, and where a glider was in it.
pub type Sighting = (u32, Placement);

pub struct GliderWatch {
    towards: Side,
    spotter: Spotter,
    /// Everything that looked like such a glider. Much of it is part of an explosion, and soon gone.
    glimpses: Vec<Sighting>,
    /// The gliders that were seen again, after flying on for a whole interval.
    pub sightings: Vec<Sighting>,
}

impl GliderWatch {
    pub fn new(towards: Side) -> Self {
        Self { towards, spotter: Spotter::new(&[Piece::glider()]), glimpses: Vec::new(), sightings: Vec::new() }
    }

    pub fn follow(&mut self, position: &Position) {
        let now = position.generation();
        if now % INTERVAL > 1 {
            return;
        }
        let is_coming = |glider: &Placement| (glider.velocity().x < 0) == (self.towards == Side::Left);
        for glider in self.spotter.find(position.board()).filter(is_coming) {
            let earlier = glider.flown(-i64::from(INTERVAL / glider.piece.spec().period));
            if self.glimpses.contains(&(now.wrapping_sub(INTERVAL), earlier)) {
                self.sightings.push((now, glider));
            }
            self.glimpses.push((now, glider));
        }
    }
}
