//! How the searching AIs purge: only if the futures with a purge are much better than those without.

use super::{
    defence::purges,
    search::{Rounds, rank},
};
use crate::{
    duel::{
        Card, Move, Position, Side, may_play,
        rollout::{Plan, roll_out},
    },
    random::Stream,
};

/// Generations between searches, while a core is in danger.
const LOOK_INTERVAL: u32 = 4;
/// A core is in danger from unsettled cells that are this near to it.
const DANGER_REACH: i64 = 5;
const HORIZON: u32 = 100;
/// What a purge is worth for later, on the scale of `Outcome::score`.
const PURGE_WORTH: f32 = 500.0;

pub fn is_time_to_weigh_purge(position: &Position, side: Side) -> bool {
    position.generation().is_multiple_of(LOOK_INTERVAL)
        && may_play(position, side, Card::Purge).is_ok()
        && position.danger_to_cores(side, DANGER_REACH).is_some()
}

pub async fn best_purge(position: &Position, side: Side, rounds: &Rounds, rng: &mut Stream) -> Option<Move> {
    let options = [None].into_iter().chain(purges(position, side, DANGER_REACH).into_iter().map(Some));
    let ranked = rank(options.collect(), rounds, |opening| {
        let outcome = roll_out(position, Plan { horizon: HORIZON, ..Plan::new(position, side, opening) }, rng);
        outcome.score(side) - opening.map_or(0.0, |_| PURGE_WORTH)
    });
    ranked.await.first()?.0
}
