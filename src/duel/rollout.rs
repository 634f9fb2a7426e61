//! Foresight: one possible future of a position, with both sides blocking by reflex and nobody else firing.
//!
//! The searching AIs and a person's forecast both see the future through this, and nothing else.

use super::{Move, PerSide, Position, Side, judge, reflex_block};
use crate::{
    life::{Area, Grid},
    pieces::Piece,
    random::Stream,
};

/// Generations between looks at what is changing.
const SAMPLE_INTERVAL: u32 = 8;
/// How far ahead shots are followed. Shorter plays worse, and longer no better.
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

    /// No sample falls just before the horizon, so that the last board can be compared with one well before it.
    fn samples_after(&self, elapsed: u32) -> bool {
        elapsed % SAMPLE_INTERVAL == SAMPLE_INTERVAL - 1 && elapsed + SAMPLE_INTERVAL / 2 < self.horizon
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Cores lost. Each counts 1 if it falls at once, fading to a half at the horizon.
    pub cores_lost: PerSide<f32>,
    /// The stock that each side paid for blocks.
    pub spent_on_blocks: PerSide<u32>,
    /// Changing cells near each side's home, summed over the samples.
    pub churn: PerSide<u32>,
    /// Whether something lies still on each side's danger lines at the end.
    pub ash_on_lines: PerSide<bool>,
    /// Still cells left between the planner's pad and the enemy's cores.
    pub ash_in_lane: u32,
    /// Who has won, if the match ends within the horizon.
    pub winner: Option<Side>,
}

pub fn roll_out(start: &Position, plan: Plan, rng: &mut Stream) -> Outcome {
    watch_roll_out(start, plan, |position, side| reflex_block(position, side, rng), |_, _| {})
}

/// `reflex` is how each side blocks. `watch` sees every generation after the first, and whether the opening has been
/// played by then.
pub fn watch_roll_out(
    start: &Position,
    plan: Plan,
    mut reflex: impl FnMut(&Position, Side) -> Option<Move>,
    mut watch: impl FnMut(&Position, bool),
) -> Outcome {
    let mut future = Future::new(start, plan);
    for elapsed in 0..plan.horizon {
        future.make_moves(elapsed, &mut reflex);
        future.step(elapsed);
        watch(&future.position, future.opening.is_none());
        if let Some(verdict) = future.position.verdict() {
            return Outcome { winner: verdict.winner(), ..future.outcome };
        }
        if plan.samples_after(elapsed) {
            if future.is_quiet(elapsed) {
                break;
            }
            future.sample_churn();
        }
    }
    future.weigh_ash()
}

/// A rollout under way.
struct Future {
    plan: Plan,
    position: Position,
    /// Until it has been played.
    opening: Option<Move>,
    /// The board at the last sample.
    sampled: Grid,
    /// In generations from the start.
    last_move: u32,
    outcome: Outcome,
}

impl Future {
    fn new(start: &Position, plan: Plan) -> Self {
        let (position, sampled) = (start.clone(), start.board().clone());
        Self { plan, position, opening: plan.opening, sampled, last_move: 0, outcome: Outcome::default() }
    }

    /// Both sides choose from the same board.
    fn make_moves(&mut self, elapsed: u32, reflex: &mut impl FnMut(&Position, Side) -> Option<Move>) {
        let moves = PerSide::from_fn(|side| {
            let is_restrained = elapsed < self.plan.restraint[side];
            self.take_opening(side).or_else(|| if is_restrained { None } else { reflex(&self.position, side) })
        });
        for side in Side::BOTH {
            let Some(action) = moves[side] else { continue };
            if let Move::Block(_) = action {
                self.outcome.spent_on_blocks[side] += self.position.price(Piece::BLOCK);
            }
            self.position.apply(side, action);
            self.last_move = elapsed;
        }
    }

    fn take_opening(&mut self, side: Side) -> Option<Move> {
        self.opening.take_if(|&mut action| side == self.plan.side && judge(&self.position, side, action).is_ok())
    }

    fn step(&mut self, elapsed: u32) {
        let fallen = PerSide::from_fn(|side| self.position.fallen_cores(side));
        self.position.step();
        for side in Side::BOTH {
            if self.position.fallen_cores(side) > fallen[side] {
                self.outcome.cores_lost[side] += 1.0 - 0.5 * elapsed as f32 / self.plan.horizon as f32;
            }
        }
    }

    /// Whether nothing more can happen.
    fn is_quiet(&self, elapsed: u32) -> bool {
        let nobody_moves = self.opening.is_none() && elapsed - self.last_move >= SAMPLE_INTERVAL;
        nobody_moves
            && *self.position.board() == self.sampled
            && !Side::BOTH.iter().any(|&side| self.position.has_contact(side))
    }

    fn sample_churn(&mut self) {
        let board = self.position.board();
        for side in Side::BOTH {
            let home = self.position.field().home(side);
            self.outcome.churn[side] += board.count_with(&self.sampled, home, |now, then| now ^ then);
        }
        self.sampled.clone_from(board);
    }

    fn weigh_ash(self) -> Outcome {
        let (position, side) = (&self.position, self.plan.side);
        let ash_in = |area| position.board().count_with(&self.sampled, area, |now, then| now & then);
        let lane_to = |core: Area| position.field().lane(side, core.y - 4..=core.y + 7);
        Outcome {
            ash_on_lines: PerSide::from_fn(|side| position.arena().danger_lines(side).any(|line| ash_in(line) > 0)),
            ash_in_lane: position.standing_cores(side.enemy()).map(lane_to).map(ash_in).min().unwrap_or(0),
            ..self.outcome
        }
    }
}

impl Outcome {
    /// How good this future is for `side`. Churn at home is left out, since fearing it makes players stall.
    pub fn score(&self, side: Side) -> f32 {
        let enemy = side.enemy();
        1000.0 * self.cores_lost[enemy] - 1500.0 * self.cores_lost[side]
            + 50.0 * (self.spent_on_blocks[enemy] as f32 - self.spent_on_blocks[side] as f32)
            + 0.04 * self.churn[enemy] as f32
            - 3.0 * self.ash_in_lane as f32
            + 100.0 * (f32::from(self.ash_on_lines[enemy]) - f32::from(self.ash_on_lines[side]))
    }
}
