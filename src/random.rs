//! Seeded random streams that are the same on every machine.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub type Stream = Xoshiro256PlusPlus;

/// Returns the stream of a seed for the purpose that `path` names. Different paths give unrelated streams.
pub fn stream(seed: u64, path: &[u64]) -> Stream {
    path.iter().fold(Stream::seed_from_u64(seed), |mut parent, step| Stream::seed_from_u64(parent.next_u64() ^ step))
}

/// Draws a column, row or distance on a small board. It must draw 32 bits, or every recorded seed would change.
pub fn coordinate(rng: &mut impl Rng, range: RangeInclusive<i64>) -> i64 {
    rng.random_range(*range.start() as i32..=*range.end() as i32).into()
}

/// Returns a seed that is short enough to read out, for when the user gave none. The rule modules never call this.
pub fn fresh_seed() -> u64 {
    rand::random_range(1..1_000_000)
}
