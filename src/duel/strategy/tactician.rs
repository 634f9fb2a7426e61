//! Simulates a handful of shots, and fires the best.

use super::{
    Decision,
    aim::draw_shots,
    buyer::Buyer,
    search::{self, Rounds},
};
use crate::{
    duel::{Position, Side},
    random::Stream,
};

const SHOTS_TRIED: usize = 16;
/// Reflex blocks have chance in them, so one rollout can flatter a shot. The best few are checked again.
const ROUNDS: &Rounds = &[(SHOTS_TRIED, 1), (6, 2), (2, 3)];
/// Most of a buyer's searches end in holding fire, so each is smaller.
const BUYER: Buyer = Buyer { rounds: &[(12, 1), (3, 2)], caution: 500 };
pub const PURGE_ROUNDS: &Rounds = &[(3, 2)];

pub async fn shot(position: &Position, side: Side, rng: &mut Stream) -> Decision {
    let Some(ship) = position.supplies(side).next_ship else { return BUYER.shot(position, side, rng).await };
    let shots = draw_shots(position, side, ship, 4 * SHOTS_TRIED, rng).take(SHOTS_TRIED).collect();
    search::best_shot(position, side, shots, ROUNDS, rng).await
}
