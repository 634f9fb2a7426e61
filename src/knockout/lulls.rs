//! The stretches of a match in which nothing happens, which a viewer is hurried through.

use std::ops::Range;

use futures_lite::future::yield_now;

use crate::duel::{Side, Timeline, drama};

/// The match is looked at once in this many generations.
const INTERVAL: u32 = 10;
const SHORTEST: u32 = 40;
/// The generations before and after a core's fall that are never hurried.
const AROUND_A_FALL: u32 = 80;
const TOP_HURRY: f64 = 2.5;
/// The pace changes over this many generations at each end of a lull.
const RAMP: f64 = 15.0;

#[derive(Clone, Debug)]
pub struct Lulls(Vec<Range<u32>>);

impl Lulls {
    /// In a lull nothing explodes, and nothing touches a danger line.
    pub async fn of(timeline: &Timeline) -> Self {
        let mut lulls: Vec<Range<u32>> = Vec::new();
        for position in timeline.every(INTERVAL) {
            let now = position.generation();
            let is_eventful = timeline.falls().iter().any(|fall| fall.generation.abs_diff(now) <= AROUND_A_FALL)
                || Side::BOTH.iter().any(|&side| position.has_contact(side))
                || drama::is_exploding(&position);
            match lulls.last_mut() {
                _ if is_eventful => {}
                Some(lull) if lull.end + INTERVAL == now => lull.end = now,
                _ => lulls.push(now..now),
            }
            if now.is_multiple_of(20 * INTERVAL) {
                yield_now().await;
            }
        }
        lulls.retain(|lull| lull.end - lull.start >= SHORTEST);
        Self(lulls)
    }

    /// Returns the factor by which to speed a generation up.
    pub fn hurry(&self, generation: u32) -> f64 {
        let Some(lull) = self.0.iter().find(|lull| lull.contains(&generation)) else { return 1.0 };
        let depth = f64::from((generation - lull.start).min(lull.end - generation));
        1.0 + (TOP_HURRY - 1.0) * (depth / RAMP).min(1.0)
    }
}
