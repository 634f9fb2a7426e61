//! Simulates a handful of shots, and fires the best.

use super::{
    Decision,
    search::{self, Rounds},
    style::draw_shots,
};
use crate::{
    duel::{Position, Side, referee::ready_ships},
    random::Stream,
};

const SHOTS_TRIED: usize = 16;
/// Reflex blocks have chance in them, so one rollout can flatter a shot. The best few are checked again.
const ROUNDS: &Rounds = &[(SHOTS_TRIED, 1), (6, 2), (2, 3)];

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Decision {
    let ships = ready_ships(position, side);
    let each = SHOTS_TRIED / ships.clone().count().max(1);
    let mut shots = Vec::new();
    for ship in ships {
        shots.extend(draw_shots(position, side, ship, 4 * each, rng).take(each));
    }
    search::best_shot(position, side, shots, ROUNDS, rng)
}
