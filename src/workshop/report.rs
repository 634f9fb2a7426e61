//! The test of a design: many matches in the fleet arena, and what they add up to.

use std::{cmp::Reverse, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::duel::{
    AnyAi, Arena, PerSide, Side, Verdict,
    design::{Answer, Design},
    play_in_slices,
};

pub const MATCHES: u32 = 200;
/// Every test has the same seeds, so two versions meet the same luck, and testing again cannot change a result.
const FIRST_SEED: u64 = 3_000_000;
const STANDARD_ERRORS_IN_95_PER_CENT: f64 = 1.96;

/// The opponents take turns, and the design plays each on both sides.
pub struct Test {
    pub design: Arc<Design>,
    pub opponents: Vec<AnyAi>,
    /// For each opponent, the arena with the design on each side. Its matches share the shields that they find.
    arenas: Vec<PerSide<Arena>>,
}

/// One match of a test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bout {
    pub index: u32,
    pub seed: u64,
    pub side: Side,
    /// An index into [`Test::opponents`].
    pub opponent: usize,
    pub verdict: Verdict,
    pub generations: u32,
    /// The design's standing cores at the end, less the opponent's.
    pub lead: i32,
    /// How often each rule acted.
    pub acts: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub bouts: Vec<Bout>,
}

/// Kept designs store this as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub matches: u32,
}

impl Test {
    /// There must be at least one opponent.
    pub fn new(design: Arc<Design>, opponents: Vec<AnyAi>) -> Self {
        let seatings = |opponent: &AnyAi| {
            let players = |side| PerSide::facing(side, AnyAi::Designed(design.clone()), opponent.clone());
            PerSide::from_fn(|side| AnyAi::arena_for(&players(side), Arena::fleet()))
        };
        Self { arenas: opponents.iter().map(seatings).collect(), design, opponents }
    }

    pub fn players(&self, side: Side, opponent: usize) -> PerSide<AnyAi> {
        PerSide::facing(side, AnyAi::Designed(self.design.clone()), self.opponents[opponent].clone())
    }

    /// Plays one of the [`MATCHES`].
    pub async fn play(&self, index: u32) -> Bout {
        let (side, opponent) = (Side::BOTH[index as usize % 2], index as usize / 2 % self.opponents.len());
        let (seed, mut acts, mut before) = (FIRST_SEED + u64::from(index), vec![0; self.design.rules.len()], None);
        let count = |answers: PerSide<Answer>| {
            let Answer { action, rule } = answers[side];
            // A rule that holds back does so for many generations at a time, which count as one act.
            let is_new = std::mem::replace(&mut before, rule) != rule;
            let has_acted = |&rule: &usize| action.is_some() || is_new && self.design.rules[rule].tactic.holds_back();
            rule.filter(has_acted).into_iter().for_each(|rule| acts[rule] += 1);
        };
        let timeline = play_in_slices(&self.arenas[opponent][side], &self.players(side, opponent), seed, count).await;
        let (end, generations) = (timeline.latest().position(), timeline.length());
        let lead = end.standing_cores(side).count() as i32 - end.standing_cores(side.enemy()).count() as i32;
        Bout { index, seed, side, opponent, verdict: end.verdict().unwrap_or(Verdict::Draw), generations, lead, acts }
    }
}

impl Report {
    pub fn is_complete(&self) -> bool {
        self.bouts.len() == MATCHES as usize
    }

    pub fn score(&self) -> Score {
        Score::of(self.bouts.iter())
    }

    pub fn score_against(&self, opponent: usize) -> Score {
        Score::of(self.bouts.iter().filter(|bout| bout.opponent == opponent))
    }

    /// How often a rule acted in a match, on average.
    pub fn acts_of(&self, rule: usize) -> f64 {
        self.bouts.iter().map(|bout| f64::from(bout.acts[rule])).sum::<f64>() / self.bouts.len().max(1) as f64
    }

    /// The loss by the most cores, and of those the quickest.
    pub fn worst_loss(&self) -> Option<&Bout> {
        let losses = self.bouts.iter().filter(|bout| bout.verdict == Verdict::Won(bout.side.enemy()));
        losses.max_by_key(|bout| Reverse((bout.lead, bout.generations, bout.index)))
    }
}

impl Score {
    fn of<'a>(bouts: impl Iterator<Item = &'a Bout> + Clone) -> Self {
        let wins = bouts.clone().filter(|bout| bout.verdict == Verdict::Won(bout.side));
        Self { wins: wins.count() as u32, matches: bouts.count() as u32 }
    }

    pub fn share(self) -> f64 {
        f64::from(self.wins) / f64::from(self.matches.max(1))
    }

    /// Wilson's interval, which holds the true share of wins 19 times in 20.
    pub fn interval(self) -> [f64; 2] {
        let (z, count, share) = (STANDARD_ERRORS_IN_95_PER_CENT, f64::from(self.matches.max(1)), self.share());
        let spread = z * (share * (1.0 - share) / count + (z / count).powi(2) / 4.0).sqrt();
        [-spread, spread].map(|offset| (share + z * z / (2.0 * count) + offset) / (1.0 + z * z / count))
    }

    /// Whether two scores differ by more than chance would make them, 19 times in 20.
    pub fn differs_from(self, other: Self) -> bool {
        let variance = |score: Self| score.share() * (1.0 - score.share()) / f64::from(score.matches.max(1));
        (self.share() - other.share()).abs()
            > STANDARD_ERRORS_IN_95_PER_CENT * (variance(self) + variance(other)).sqrt()
    }
}
