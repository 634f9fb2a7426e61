//! How the searching AIs fire where ships are bought: which ship, on which row, and whether at all.

use rand::seq::IteratorRandom;

use super::{
    Decision,
    aim::{draw_shots, shots_at_cores},
    defence::{dangers, meetings},
    search::{Rounds, rank},
};
use crate::{
    duel::{
        Currency, Move, Position, Shot, Side,
        referee::ready_ships,
        rollout::{Outcome, Plan, roll_out},
    },
    random::Stream,
};

/// Generations between searches, while it holds its fire. In arsenal, that is one for each unit of energy.
const LOOK_INTERVAL: u32 = 24;
/// How many shots are drawn for each that is wanted, since some pads are not clear.
const DRAWS_PER_SHOT: usize = 4;
const HOLDING_ROLLOUTS: u32 = 2;

// These are on the scale of `Outcome::score`, where a core is worth about 600.
/// Energy that is kept can stop a ship or buy a dearer one, so a shot must gain this much over holding fire.
const LEAST_GAIN: f32 = 200.0;
/// What a shot loses for each unit of the ship's price.
const ENERGY_WORTH: f32 = 10.0;
/// What a shot gains by winning the match: by the last core, by a lead when overtime comes, or in sudden death.
const VICTORY_WORTH: f32 = 1000.0;

pub struct Buyer {
    pub rounds: &'static Rounds,
    /// Generations of overtime for which it guards its cores. After that it only attacks, because two players who
    /// shoot down each other's ships can keep it up almost for ever.
    pub caution: u32,
}

/// Whether a searching AI weighs its shots in this generation. A ship that is dealt is fired at once, but one that is
/// bought can wait, so those are weighed only now and then.
pub fn is_time_to_look(position: &Position, side: Side) -> bool {
    let supplies = position.supplies(side);
    let waited = position.generation().saturating_sub(supplies.ship_ready_at);
    (supplies.next_ship.is_some() || waited.is_multiple_of(LOOK_INTERVAL))
        && ready_ships(position, side).next().is_some()
}

impl Buyer {
    pub async fn shot(&self, position: &Position, side: Side, rng: &mut Stream) -> Decision {
        let shots = candidates(position, side, self.rounds[0].0, rng);
        let mut try_once = |shot: Option<Shot>| {
            let outcome = roll_out(position, Plan::new(position, side, shot.map(Move::Fire)), rng);
            let price = shot.map_or(0, |shot| position.price(side, shot.ship));
            self.worth(position, side, outcome) - ENERGY_WORTH * price as f32
        };
        // Without blocks there is no chance in a rollout, and a second would tell nothing new.
        let (rounds, holding_rollouts) =
            if position.is_overtime() { (&self.rounds[..1], 1) } else { (self.rounds, HOLDING_ROLLOUTS) };
        let weighed = rank(shots, rounds, |shot| try_once(Some(shot))).await;

        // A full pool gains nothing by waiting.
        let is_full = position.energy(side) == position.rules(side).most(Currency::Energy);
        let mut holding = || (0..holding_rollouts).map(|_| try_once(None)).sum::<f32>() / holding_rollouts as f32;
        let best = weighed.first().filter(|&&(_, firing)| is_full || firing > holding() + LEAST_GAIN);
        Decision { action: best.map(|&(shot, _)| Move::Fire(shot)), weighed }
    }

    fn worth(&self, position: &Position, side: Side, mut outcome: Outcome) -> f32 {
        if position.is_overtime() {
            // Contact no longer costs blocks or forbids firing.
            outcome.ash_on_lines = Default::default();
        }
        if position.generation() >= position.ending().overtime_from.saturating_add(self.caution) {
            outcome.cores_lost[side] = 0.0;
            outcome.winner = outcome.winner.filter(|&winner| winner == side);
        }
        let ending = outcome.winner.map_or(0.0, |winner| if winner == side { VICTORY_WORTH } else { -VICTORY_WORTH });
        outcome.score(side) + ending
    }
}

/// Draws up to `count` shots, shared evenly among the ships that it can pay for.
fn candidates(position: &Position, side: Side, count: usize, rng: &mut Stream) -> Vec<Shot> {
    let ships = ready_ships(position, side);
    let mut shots = Vec::new();
    if position.arena().has_fleets() {
        // Drawn rows seldom meet a ship or go straight at a core, so some of those are tried first.
        shots = dangers(position, side).flat_map(|flight| meetings(position, flight)).sample(rng, count / 4);
        shots.extend(ships.clone().flat_map(|ship| shots_at_cores(position, side, ship)).sample(rng, count / 4));
    }
    let each = (count - shots.len()) / ships.clone().count().max(1);
    for ship in ships {
        shots.extend(draw_shots(position, side, ship, DRAWS_PER_SHOT * each, rng).take(each));
    }
    shots
}
