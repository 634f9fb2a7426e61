//! A side's score, which comes from nothing but the match.

use crate::duel::{Side, Timeline, Verdict};

const FOR_CORE: u32 = 200;
const FOR_PURGE: u32 = 50;
/// A win has a point for every few generations by which it was shorter than a long match.
const LONG_MATCH: u32 = 4000;
const GENERATIONS_A_POINT: u32 = 4;

/// A loser has points only for the cores that it felled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points {
    pub cores_felled: u32,
    pub cores_kept: u32,
    pub purges_kept: u32,
    pub speed: u32,
}

impl Points {
    pub fn of(timeline: &Timeline, side: Side) -> Self {
        let end = timeline.latest().position();
        let cores_felled = FOR_CORE * end.fallen_cores(side.enemy());
        if end.verdict() != Some(Verdict::Won(side)) {
            return Self { cores_felled, ..Self::default() };
        }
        Self {
            cores_felled,
            cores_kept: FOR_CORE * end.standing_cores(side).count() as u32,
            purges_kept: FOR_PURGE * end.supplies(side).purges,
            speed: LONG_MATCH.saturating_sub(end.generation()) / GENERATIONS_A_POINT,
        }
    }

    pub fn total(self) -> u32 {
        self.cores_felled + self.cores_kept + self.purges_kept + self.speed
    }
}
