//! Seeded random streams that are the same on every machine.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

pub type Stream = Xoshiro256PlusPlus;

/// The stream that a seed gives for one purpose. Different paths give unrelated streams.
pub fn stream(seed: u64, path: &[u64]) -> Stream {
    path.iter().fold(Stream::seed_from_u64(seed), |mut parent, step| Stream::seed_from_u64(parent.next_u64() ^ step))
}

/// A seed for when the user gave none, short enough to read out. The rule modules never call this.
pub fn fresh_seed() -> u64 {
    rand::random_range(1..1_000_000)
}
