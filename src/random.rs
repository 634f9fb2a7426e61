//! Seeded random streams that are the same on every machine.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub type Stream = Xoshiro256PlusPlus;

/// The stream that a seed gives for one purpose. Different paths give unrelated streams.
pub fn stream(seed: u64, path: &[u64]) -> Stream {
    path.iter().fold(Stream::seed_from_u64(seed), |mut parent, step| Stream::seed_from_u64(parent.next_u64() ^ step))
}

/// A column, row or distance on a small board. It is drawn as 32 bits, which every recorded seed depends on.
pub fn coordinate(rng: &mut impl Rng, range: RangeInclusive<i64>) -> i64 {
    rng.random_range(*range.start() as i32..=*range.end() as i32).into()
}

/// A seed for when the user gave none, short enough to read out. The rule modules never call this.
pub fn fresh_seed() -> u64 {
    rand::random_range(1..1_000_000)
}
