//! Foresight: one possible future of a position, with both sides blocking by reflex and nobody else firing.
//!
//! The searching AIs and a person's forecast both see the future through this, and nothing else.

use super::{Move, PerSide, Position, Side, judge, reflex_block};
use crate::random::Stream;

/// Generations between looks at what is changing.
const SAMPLE_INTERVAL: u32 = 8;
/// How far ahead shots are followed. Half of this played much worse, and 500 no better.
pub const SHOT_HORIZON: u32 = 300;

#[derive(Clone, Copy)]
pub struct Plan {
    pub side: Side,
    /// Played in the first generation in which it is legal.
    pub opening: Option<Move>,
    /// Generations for which each side holds its reflex blocks back.
    pub restraint: PerSide<u32>,
    pub horizon: u32,
}

impl Plan {
    pub fn new(side: Side, opening: Option<Move>) -> Self {
        Self { side, opening, restraint: PerSide::default(), horizon: SHOT_HORIZON }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Cores lost. Each counts 1 if it falls at once, fading to a half at the horizon.
    pub cores_lost: PerSide<f32>,
    pub blocks_spent: PerSide<u32>,
    /// Changing cells near each side's home, summed over the samples.
    pub churn: PerSide<u32>,
    /// Whether something lies still on each side's danger lines at the end.
    pub ash_on_lines: PerSide<bool>,
    /// Still cells left between the planner's pad and the enemy's cores.
    pub ash_in_lane: u32,
}

/// `watch` sees every generation after the first, and whether the opening has been played by then.
pub fn roll_out(start: &Position, plan: Plan, rng: &mut Stream, mut watch: impl FnMut(&Position, bool)) -> Outcome {
    let (mut position, mut earlier) = (start.clone(), start.board().clone());
    let (mut outcome, mut opening) = (Outcome::default(), plan.opening);
    let mut last_move = 0;
    for elapsed in 0..plan.horizon {
        let moves = Side::BOTH.map(|side| {
            let planned = opening.take_if(|action| side == plan.side && judge(&position, side, *action).is_ok());
            planned.or_else(|| (elapsed >= plan.restraint[side]).then(|| reflex_block(&position, side, rng))?)
        });
        for (side, action) in Side::BOTH.into_iter().zip(moves) {
            if let Some(action) = action {
                position.apply(side, action);
                outcome.blocks_spent[side] += u32::from(matches!(action, Move::Block(_)));
                last_move = elapsed;
            }
        }
        let fallen = PerSide::from_fn(|side| position.fallen_cores(side));
        position.step();
        watch(&position, opening.is_none());
        for side in Side::BOTH.into_iter().filter(|&side| position.fallen_cores(side) > fallen[side]) {
            outcome.cores_lost[side] += 1.0 - 0.5 * elapsed as f32 / plan.horizon as f32;
        }
        if position.verdict().is_some() {
            return outcome;
        }
        if elapsed % SAMPLE_INTERVAL == SAMPLE_INTERVAL - 1 && elapsed + SAMPLE_INTERVAL / 2 < plan.horizon {
            let is_quiet = opening.is_none() && elapsed - last_move >= SAMPLE_INTERVAL && *position.board() == earlier;
            if is_quiet && !Side::BOTH.iter().any(|&side| position.has_contact(side)) {
                break;
            }
            for side in Side::BOTH {
                outcome.churn[side] += position.board().count_with(&earlier, side.band(0..=40), |now, then| now ^ then);
            }
            earlier.clone_from(position.board());
        }
    }
    let still = |area| position.board().count_with(&earlier, area, |now, then| now & then);
    outcome.ash_on_lines = PerSide::from_fn(|side| position.arena().danger_lines(side).any(|line| still(line) > 0));
    let lanes =
        position.standing_cores(plan.side.enemy()).map(|core| plan.side.area(50..=145, core.y - 4..=core.y + 7));
    outcome.ash_in_lane = lanes.map(still).min().unwrap_or(0);
    outcome
}

impl Outcome {
    /// How good this future is for `side`. Churn at home is left out, since fearing it makes players stall.
    pub fn score(&self, side: Side) -> f32 {
        let enemy = side.enemy();
        1000.0 * self.cores_lost[enemy] - 1500.0 * self.cores_lost[side]
            + 50.0 * (self.blocks_spent[enemy] as f32 - self.blocks_spent[side] as f32)
            + 0.04 * self.churn[enemy] as f32
            - 3.0 * self.ash_in_lane as f32
            + 100.0 * (f32::from(self.ash_on_lines[enemy]) - f32::from(self.ash_on_lines[side]))
    }
}
