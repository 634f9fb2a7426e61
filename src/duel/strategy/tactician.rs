//! Simulates a handful of shots, and fires the best.

use super::{
    Decision, classic,
    search::{self, Rounds},
};
use crate::{
    duel::{Position, Side},
    random::Stream,
};

const SHOTS_TRIED: usize = 16;
/// Reflex blocks have chance in them, so one rollout can flatter a shot. The best few are checked again.
const ROUNDS: &Rounds = &[(SHOTS_TRIED, 1), (6, 2), (2, 3)];

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Decision {
    let shots = classic::draw_shots(position, side, 4 * SHOTS_TRIED, rng).take(SHOTS_TRIED).collect();
    search::best_shot(position, side, shots, ROUNDS, rng)
}
