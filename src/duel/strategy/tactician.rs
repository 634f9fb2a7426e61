//! Simulates a handful of shots once each, and fires the best.

use super::{Decision, classic};
use crate::{
    duel::{
        Move, Position, Shot, Side,
        rollout::{Plan, roll_out},
    },
    random::Stream,
};

const SHOTS_TRIED: usize = 16;

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Decision {
    let shots: Vec<_> = classic::draw_shots(position, side, 4 * SHOTS_TRIED, rng).take(SHOTS_TRIED).collect();
    let weighed: Vec<_> = shots.into_iter().map(|shot| (shot, try_shot(position, side, shot, rng))).collect();
    let best = weighed.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Decision { action: best.map(|&(shot, _)| Move::Fire(shot)), weighed }
}

pub fn try_shot(position: &Position, side: Side, shot: Shot, rng: &mut Stream) -> f32 {
    roll_out(position, Plan::new(side, Some(Move::Fire(shot))), rng, |_, _| {}).score(side)
}
