//! Searches every shot of a dealt ship, or many of those that it can buy, and searches its blocks too.

use rand::seq::SliceRandom;

use super::{
    Decision,
    buyer::Buyer,
    search::{self, Rounds},
};
use crate::{
    duel::{
        Move, PerSide, Position, Side, judge,
        referee::pad_is_clear,
        reflex::{contacts, reflex_block},
        rollout::{Plan, roll_out},
    },
    life::Area,
    random::Stream,
};

const SHOT_ROUNDS: &Rounds = &[(160, 1), (16, 3), (4, 8)];
const BUYER: Buyer = Buyer { rounds: &[(36, 1), (6, 2), (2, 3)], caution: 2000 };
const BLOCK_ROUNDS: &Rounds = &[(64, 1), (10, 2), (3, 4)];
pub const PURGE_ROUNDS: &Rounds = &[(24, 1), (4, 3)];
const BLOCK_HORIZON: u32 = 150;
/// How far from a touching cell blocks are tried.
const BLOCK_REACH: i64 = 3;
/// Contact often burns out by itself, so these waits, in generations, compete with the blocks.
const WAITS: [u32; 3] = [1, 10, 40];
const HOME_CHURN_PENALTY: f32 = 0.3;

pub async fn shot(position: &Position, side: Side, rng: &mut Stream) -> Decision {
    let Some(ship) = position.supplies(side).next_ship else { return BUYER.shot(position, side, rng).await };
    let mut shots: Vec<_> =
        position.base(side).shots(ship).filter(|&shot| pad_is_clear(position, side, shot)).collect();
    // Ties are common, and should not always go to the same row.
    shots.shuffle(rng);
    search::best_shot(position, side, shots, SHOT_ROUNDS, rng).await
}

pub async fn block(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    let plan =
        |opening, wait| Plan { side, opening, restraint: PerSide::facing(side, wait, 0), horizon: BLOCK_HORIZON };
    let waits = WAITS.into_iter().map(|wait| plan(None, wait));
    let plans = waits.chain(candidate_blocks(position, side, rng).into_iter().map(|block| plan(Some(block), 0)));
    let ranked = search::rank(plans.collect(), BLOCK_ROUNDS, |plan| {
        let outcome = roll_out(position, plan, rng);
        outcome.score(side) - HOME_CHURN_PENALTY * outcome.churn[side] as f32
    })
    .await;
    ranked.first()?.0.opening
}

/// Lists the reflex block first, and then the legal ones near the contact in random order.
fn candidate_blocks(position: &Position, side: Side, rng: &mut Stream) -> Vec<Move> {
    let mut blocks = Vec::from_iter(reflex_block(position, side, rng));
    for contact in contacts(position, side) {
        for near in Area::around(contact, BLOCK_REACH).cells() {
            let block = position.base(side).block_at(position.base(side).column(near.x) - 2, near.y);
            if !blocks.contains(&block) && judge(position, side, block).is_ok() {
                blocks.push(block);
            }
        }
    }
    blocks.get_mut(1..).unwrap_or_default().shuffle(rng);
    blocks
}
