//! The random streams that a match's seed gives.

use super::Side;
use crate::random::{self, Stream};

/// Each use of chance has a stream of its own for every side and generation. Nothing random is carried from one
/// generation to the next, so a match can be rewound, taken over or thought about on another thread.
#[derive(Clone, Copy)]
pub enum ChanceUse {
    Reefs = 0,
    FirstDeal = 1,
    Deal = 2,
    Player = 3,
    Fleet = 4,
}

impl ChanceUse {
    pub fn stream(self, seed: u64, side: Side, generation: u32) -> Stream {
        random::stream(seed, &[self as u64, side as u64, generation.into()])
    }
}
