//! Ranks options by rollouts, spending more of them on the options that look best.

use super::Decision;
use crate::{
    duel::{
        Move, Position, Shot, Side,
        referee::ready_ships,
        rollout::{Plan, roll_out},
    },
    random::Stream,
};

/// How many options go into each round, and how many rollouts each then gets. The budget is in rollouts and not in
/// time, so that a seed gives the same match on every machine.
pub type Rounds = [(usize, u32)];

/// Generations between searches, while it holds its fire.
const PATIENCE: u32 = 24;
/// What a unit of its own energy is worth, where a core is worth about 600.
const ENERGY_WORTH: f32 = 30.0;

/// A ship that is dealt is fired at once. One that is bought can wait, so it is weighed only now and then.
pub fn is_time_to_look(position: &Position, side: Side) -> bool {
    let waited = position.generation().saturating_sub(position.supplies(side).ship_ready_at);
    (!position.rules().has_energy() || waited.is_multiple_of(PATIENCE)) && ready_ships(position, side).next().is_some()
}

/// It holds its fire if no shot is worth its price.
pub fn best_shot(position: &Position, side: Side, shots: Vec<Shot>, rounds: &Rounds, rng: &mut Stream) -> Decision {
    let mut score = |shot: Option<Shot>| roll_out(position, Plan::new(side, shot.map(Move::Fire)), rng).score(side);
    let weighed = rank(shots, rounds, |shot| score(Some(shot)) - ENERGY_WORTH * position.price(shot.ship) as f32);
    let is_full = position.supplies(side).stock == position.rules().most_stock();
    let may_hold = position.rules().has_energy() && !is_full && !position.is_overtime();
    let holding = if may_hold { (0..3).map(|_| score(None)).sum::<f32>() / 3.0 } else { f32::MIN };
    let best = weighed.first().filter(|&&(_, firing)| firing > holding);
    Decision { action: best.map(|&(shot, _)| Move::Fire(shot)), weighed }
}

/// The options that were tried, best first, with their mean scores.
pub fn rank<T: Copy>(options: Vec<T>, rounds: &Rounds, mut try_once: impl FnMut(T) -> f32) -> Vec<(T, f32)> {
    let mut ranked: Vec<_> = options.into_iter().take(rounds[0].0).map(|option| (option, 0.0)).collect();
    let mut tries = 0;
    for &(survivors, rollouts) in rounds {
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
