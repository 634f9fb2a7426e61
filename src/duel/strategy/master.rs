//! Searches shots and blocks alike, spending more rollouts on the options that look best.

use rand::seq::SliceRandom;

use super::{Decision, classic, pad_is_clear, tactician};
use crate::{
    duel::{
        Move, PerSide, Position, Shot, Side, judge,
        rollout::{Plan, roll_out},
    },
    random::Stream,
};

/// How many options go into each round, and how many rollouts each then gets.
type Rounds = [(usize, u32); 3];

const SHOT_ROUNDS: Rounds = [(160, 1), (16, 3), (4, 8)];
const BLOCK_ROUNDS: Rounds = [(64, 1), (10, 2), (3, 4)];
const BLOCK_HORIZON: u32 = 150;
/// How far from a touching cell blocks are tried.
const BLOCK_REACH: i32 = 3;
/// Contact often burns out by itself, so these waits, in generations, compete with the blocks.
const WAITS: [u32; 3] = [1, 10, 40];
const HOME_CHURN_PENALTY: f32 = 0.3;

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Decision {
    let mut shots: Vec<_> = Shot::all().filter(|&shot| pad_is_clear(position, side, shot)).collect();
    // Ties are common, and should not always go to the same row.
    shots.shuffle(rng);
    let weighed = rank(shots, SHOT_ROUNDS, |shot| tactician::try_shot(position, side, shot, rng));
    Decision { action: weighed.first().map(|&(shot, _)| Move::Fire(shot)), weighed }
}

pub fn block(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    let plan =
        |opening, wait| Plan { side, opening, restraint: PerSide::facing(side, wait, 0), horizon: BLOCK_HORIZON };
    let waits = WAITS.into_iter().map(|wait| plan(None, wait));
    let plans = waits.chain(candidate_blocks(position, side, rng).into_iter().map(|block| plan(Some(block), 0)));
    let ranked = rank(plans.collect(), BLOCK_ROUNDS, |plan| {
        let outcome = roll_out(position, plan, rng, |_, _| {});
        outcome.score(side) - HOME_CHURN_PENALTY * outcome.churn[side] as f32
    });
    ranked.first()?.0.opening
}

/// The reflex block first, then the legal ones near the contact in random order.
fn candidate_blocks(position: &Position, side: Side, rng: &mut Stream) -> Vec<Move> {
    let mut blocks = Vec::from_iter(classic::reflex_block(position, side, rng));
    for contact in classic::contacts(position, side) {
        for near in crate::life::Area::around(contact, BLOCK_REACH).cells() {
            let block = Move::block_at(side, side.column(near.x) - 2, near.y);
            if !blocks.contains(&block) && judge(position, side, block).is_ok() {
                blocks.push(block);
            }
        }
    }
    blocks.get_mut(1..).unwrap_or_default().shuffle(rng);
    blocks
}

/// The options that were tried, best first, with their mean scores.
fn rank<T: Copy>(options: Vec<T>, rounds: Rounds, mut try_once: impl FnMut(T) -> f32) -> Vec<(T, f32)> {
    let mut ranked: Vec<_> = options.into_iter().take(rounds[0].0).map(|option| (option, 0.0)).collect();
    let mut tries = 0;
    for (survivors, rollouts) in rounds {
        let survivors = survivors.min(ranked.len());
        for (option, mean) in &mut ranked[..survivors] {
            let total: f32 = (0..rollouts).map(|_| try_once(*option)).sum();
            *mean = (*mean * tries as f32 + total) / (tries + rollouts) as f32;
        }
        ranked[..survivors].sort_by(|a, b| b.1.total_cmp(&a.1));
        tries += rollouts;
    }
    ranked
}
