//! A rollout is one possible future of a position, with both sides blocking by reflex and nobody else firing.
//!
//! The searching AIs and a person's forecast both see the future through this, and nothing else.

use super::{Card, Move, PerSide, Position, Side, judge, reflex_block};
use crate::{
    life::{Area, Grid},
    random::Stream,
};

/// The board is sampled once in this many generations, to see what is changing.
const SAMPLE_INTERVAL: u32 = 8;
/// Shots are followed for this many generations past the longest flight. Fewer play worse, and more no better.
const BLAST_TIME: u32 = 70;

#[derive(Clone, Copy)]
pub struct Plan {
    pub side: Side,
    /// The move that is being tried. It is played in the first generation in which it is legal.
    pub opening: Option<Move>,
    /// Generations for which each side holds its reflex blocks back.
    pub restraint: PerSide<u32>,
    /// The generations that are played at most.
    pub horizon: u32,
}

impl Plan {
    pub fn new(start: &Position, side: Side, opening: Option<Move>) -> Self {
        Self { side, opening, restraint: PerSide::default(), horizon: start.longest_flight() + BLAST_TIME }
    }

    /// No sample falls just before the horizon, so that the last board can be compared with one well before it.
    fn samples_after(&self, elapsed: u32) -> bool {
        elapsed % SAMPLE_INTERVAL == SAMPLE_INTERVAL - 1 && elapsed + SAMPLE_INTERVAL / 2 < self.horizon
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// The cores that each side lost. Each counts 1 if it falls at once, fading to a half at the horizon.
    pub cores_lost: PerSide<f32>,
    /// The stock that each side paid for blocks.
    pub spent_on_blocks: PerSide<u32>,
    /// Changing cells in each side's zone, summed over the samples.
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

/// Rolls out with another `reflex` for both sides. `watch` is shown each new generation, and told whether the opening has
/// been played by then.
pub fn watch_roll_out(
    start: &Position,
    plan: Plan,
    mut reflex: impl FnMut(&Position, Side) -> Option<Move>,
    mut watch: impl FnMut(&Position, bool),
) -> Outcome {
    let mut rollout = Rollout::new(start, plan);
    for elapsed in 0..plan.horizon {
        let moves = rollout.choose_moves(elapsed, &mut reflex);
        rollout.advance(moves, elapsed);
        watch(&rollout.position, rollout.opening.is_none());
        if let Some(verdict) = rollout.position.verdict() {
            return Outcome { winner: verdict.winner(), ..rollout.outcome };
        }
        if plan.samples_after(elapsed) {
            if rollout.is_quiet(elapsed) {
                break;
            }
            rollout.sample_churn();
        }
    }
    rollout.weigh_ash()
}

struct Rollout {
    plan: Plan,
    position: Position,
    /// The plan's opening, until it has been played.
    opening: Option<Move>,
    /// The board at the last sample.
    sampled: Grid,
    /// When either side last moved, in generations from the start.
    last_move: u32,
    outcome: Outcome,
}

impl Rollout {
    fn new(start: &Position, plan: Plan) -> Self {
        let (position, sampled) = (start.clone(), start.board().clone());
        Self { plan, position, opening: plan.opening, sampled, last_move: 0, outcome: Outcome::default() }
    }

    fn choose_moves(
        &mut self,
        elapsed: u32,
        reflex: &mut impl FnMut(&Position, Side) -> Option<Move>,
    ) -> PerSide<Option<Move>> {
        PerSide::from_fn(|side| {
            let is_restrained = elapsed < self.plan.restraint[side];
            self.take_opening(side).or_else(|| if is_restrained { None } else { reflex(&self.position, side) })
        })
    }

    fn take_opening(&mut self, side: Side) -> Option<Move> {
        self.opening.take_if(|&mut action| side == self.plan.side && judge(&self.position, side, action).is_ok())
    }

    fn advance(&mut self, moves: PerSide<Option<Move>>, elapsed: u32) {
        for (side, action) in Side::BOTH.into_iter().filter_map(|side| Some((side, moves[side]?))) {
            self.outcome.spent_on_blocks[side] +=
                if action.card() == Card::Block { self.position.block_price(side) } else { 0 };
            self.last_move = elapsed;
        }
        let fallen = PerSide::from_fn(|side| self.position.fallen_cores(side));
        self.position.advance(moves, None);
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
            let home = self.position.base(side).band(0..=self.position.base(side).front_depth());
            self.outcome.churn[side] += board.count_with(&self.sampled, home, |now, then| now ^ then);
        }
        self.sampled.clone_from(board);
    }

    fn weigh_ash(self) -> Outcome {
        let (position, side) = (&self.position, self.plan.side);
        let ash_in = |area| position.board().count_with(&self.sampled, area, |now, then| now & then);
        let lane_to = |core: Area| position.arena().lane(side, core.y - 4..=core.y + 7);
        Outcome {
            ash_on_lines: PerSide::from_fn(|side| {
                position.base(side).danger_lines.iter().any(|&line| ash_in(line) > 0)
            }),
            ash_in_lane: position.standing_cores(side.enemy()).map(lane_to).map(ash_in).min().unwrap_or(0),
            ..self.outcome
        }
    }
}

impl Outcome {
    /// Rates this future for `side`. Churn in its own zone is left out, since fearing it makes players stall.
    pub fn score(&self, side: Side) -> f32 {
        let enemy = side.enemy();
        1000.0 * self.cores_lost[enemy] - 1500.0 * self.cores_lost[side]
            + 50.0 * (self.spent_on_blocks[enemy] as f32 - self.spent_on_blocks[side] as f32)
            + 0.04 * self.churn[enemy] as f32
            - 3.0 * self.ash_in_lane as f32
            + 100.0 * (f32::from(self.ash_on_lines[enemy]) - f32::from(self.ash_on_lines[side]))
    }
}
