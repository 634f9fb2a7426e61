//! Ranks options by rollouts, spending more of them on the options that look best.

use futures_lite::future::yield_now;

use super::Decision;
use crate::{
    duel::{
        Move, Position, Shot, Side,
        rollout::{Plan, roll_out},
    },
    random::Stream,
};

/// How many options go into each round, and how many rollouts each then gets. The budget is in rollouts and not in
/// time, so that a seed gives the same match on every machine.
pub type Rounds = [(usize, u32)];

/// Chooses the best shot of a ship that was dealt. It is free, and so always worth firing.
pub async fn best_shot(
    position: &Position,
    side: Side,
    shots: Vec<Shot>,
    rounds: &Rounds,
    rng: &mut Stream,
) -> Decision {
    let weighed = rank(shots, rounds, |shot| {
        roll_out(position, Plan::new(position, side, Some(Move::Fire(shot))), rng).score(side)
    })
    .await;
    Decision { action: weighed.first().map(|&(shot, _)| Move::Fire(shot)), weighed }
}

/// Returns the options that were tried, best first, with their mean scores.
pub async fn rank<T: Copy>(options: Vec<T>, rounds: &Rounds, mut try_once: impl FnMut(T) -> f32) -> Vec<(T, f32)> {
    let mut ranked: Vec<_> = options.into_iter().take(rounds[0].0).map(|option| (option, 0.0)).collect();
    let mut tries = 0;
    for &(survivors, rollouts) in rounds {
        let survivors = survivors.min(ranked.len());
        for (option, mean) in &mut ranked[..survivors] {
            let total: f32 = (0..rollouts).map(|_| try_once(*option)).sum();
            *mean = (*mean * tries as f32 + total) / (tries + rollouts) as f32;
            yield_now().await;
        }
        ranked[..survivors].sort_by(|a, b| b.1.total_cmp(&a.1));
        tries += rollouts;
    }
    ranked
}
