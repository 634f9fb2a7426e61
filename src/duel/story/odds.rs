//! Who is ahead: how often each side wins when two classics play on from a position.

use std::collections::BTreeMap;

use futures_lite::future::yield_now;
use rand::RngExt;

use crate::{
    duel::{PerSide, Position, Side, Strategy, Verdict},
    random::{self, Stream},
};

/// The matches played for one estimate. With fewer, chance alone often makes an even position look like 70%.
const PLAY_OUTS: u32 = 48;
/// So many wins are imagined for each side, which draws a lucky count back towards even.
const PRIOR_WINS: f32 = 2.0;
/// Generations between two estimates.
const INTERVAL: u32 = 60;

/// The left side's chance at some generations of a match.
#[derive(Clone, Debug, Default)]
pub struct Odds(BTreeMap<u32, f32>);

impl Odds {
    pub fn insert(&mut self, generation: u32, chance: f32) {
        self.0.insert(generation, chance);
    }

    pub fn history(&self) -> impl DoubleEndedIterator<Item = (u32, f32)> {
        self.0.iter().map(|(&generation, &chance)| (generation, chance))
    }

    /// Returns the latest estimate up to a generation, so that it never tells what is to come.
    pub fn at(&self, generation: u32) -> Option<f32> {
        self.0.range(..=generation).next_back().map(|(_, &chance)| chance)
    }

    /// Chooses the generation to estimate next: the moment on show, and then the match's end and backwards from there.
    pub fn wanted(&self, on_show: u32, length: u32) -> Option<u32> {
        let samples = [on_show.min(length) / INTERVAL].into_iter().chain((0..=length / INTERVAL).rev());
        samples.map(|sample| sample * INTERVAL).find(|generation| !self.0.contains_key(generation))
    }
}

pub async fn left_sides_chance(position: Position, seed: u64) -> f32 {
    if let Some(verdict) = position.verdict() {
        return verdict.share(Side::Left);
    }
    let (mut rng, mut wins) = (random::stream(seed, &[position.generation().into()]), PRIOR_WINS);
    for _ in 0..PLAY_OUTS {
        wins += play_out(position.clone(), &mut rng).share(Side::Left);
        yield_now().await;
    }
    wins / (PLAY_OUTS as f32 + 2.0 * PRIOR_WINS)
}

/// Plays to the end with a seed of its own, since the match's seed would give away the ships to come.
fn play_out(mut position: Position, rng: &mut Stream) -> Verdict {
    let seed = rng.random();
    loop {
        let moves = PerSide::from_fn(|side| Strategy::Classic.decide(&position, side, rng).action);
        position.advance(moves, Some(seed));
        if let Some(verdict) = position.verdict() {
            return verdict;
        }
    }
}
