//! What differs between the futures with a move and the same futures without it.

use super::{
    Forecast,
    future::{Findings, Futures},
};
use crate::duel::{Side, Verdict};

/// The share of the futures that a move must swing for a core's fate to be mentioned. Any move reshuffles a fight
/// that is already raging, so a core that may fall anyway needs more.
const SAFE_CORE_NOTICE: f32 = 0.1;
const CONTESTED_CORE_NOTICE: f32 = 0.3;
/// The share of the futures in which a jam or a bounce must happen, for it to be mentioned.
const OTHER_NOTICE: f32 = 0.4;
/// A move that gains or loses fewer blocks than this does little.
const NOTABLE_BLOCKS: f32 = 1.5;
/// Contact for this many generations longer is a jam. A ship that is stopped cleanly makes about 4.
const JAM_TIME: u32 = 40;
/// A drain of this many blocks has the full strength of 1.
const FULL_DRAIN: f32 = 8.0;

/// One effect of a move. Its `chance` is the share of the futures in which it comes about, and cores count from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Consequence {
    /// The move cannot be played within the forecast's reach.
    Unplayable,
    /// With the move or without it, every future ends in this verdict at the same moment.
    TooLate(Verdict),
    CoreFalls {
        side: Side,
        core: usize,
        chance: f32,
    },
    CoreStands {
        side: Side,
        core: usize,
        chance: f32,
    },
    /// What a side pays for blocks because of the move. A negative amount is a saving.
    Costs {
        side: Side,
        amount: i64,
        varies: bool,
    },
    Jams {
        side: Side,
        chance: f32,
    },
    /// A glider comes back.
    Bounces {
        chance: f32,
    },
}

/// The kind of a move's outcome, as the strip shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    Unplayable,
    /// The move does the player more harm than good.
    Backfire,
    /// The move is stopped by one block, or comes to nothing.
    Little,
    /// The move saves a core, or several blocks.
    Defence,
    /// The move costs the enemy several blocks, or jams their line.
    Drain,
    CoreHit,
}

/// One future with the move, and the same one without it.
type Pair<'a> = (&'a Findings, &'a Findings);

pub fn compare(futures: &Futures, with: &[Findings], without: &[Findings]) -> Forecast {
    let comparison = Comparison { pairs: with.iter().zip(without).collect(), futures };
    let consequences = comparison.consequences();
    let (prospect, strength) = comparison.prospect(&consequences);
    let example =
        consequences.first().and_then(|first| comparison.pairs.iter().position(|&pair| first.is_seen_in(pair)));
    Forecast { consequences, prospect, strength, example: example.unwrap_or(0) }
}

struct Comparison<'a> {
    pairs: Vec<Pair<'a>>,
    futures: &'a Futures,
}

impl Comparison<'_> {
    fn share(&self, holds: impl Fn(Pair) -> bool) -> f32 {
        self.pairs.iter().filter(|&&pair| holds(pair)).count() as f32 / self.pairs.len() as f32
    }

    fn consequences(&self) -> Vec<Consequence> {
        let verdict = self.pairs[0].0.verdict.map(|(verdict, _)| verdict);
        let ends_alike =
            |(with, without): Pair| with.verdict == without.verdict && with.verdict.map(|end| end.0) == verdict;
        if let Some(verdict) = verdict.filter(|_| self.share(ends_alike) == 1.0) {
            return vec![Consequence::TooLate(verdict)];
        } else if self.share(|(with, _)| with.was_played) < 0.5 {
            return vec![Consequence::Unplayable];
        }
        let sides = [self.futures.side.enemy(), self.futures.side];
        let cores = |side| 0..self.futures.start.base(side).cores.len();
        let mut fates: Vec<_> =
            sides.into_iter().flat_map(|side| cores(side).filter_map(move |core| self.fate(side, core))).collect();
        fates.sort_by(|a, b| b.1.total_cmp(&a.1));

        let notable = |chance: f32| (chance >= OTHER_NOTICE).then_some(chance);
        let jam = |side| notable(self.share(|pair| jams(pair, side))).map(|chance| Consequence::Jams { side, chance });
        let bounce = notable(self.share(bounces)).map(|chance| Consequence::Bounces { chance });
        let others = sides.into_iter().flat_map(|side| [self.mean_cost(side), jam(side)]).chain([bounce]);
        // A ship that reaches a core also saves the enemy some blocks, which is not worth mentioning.
        let is_news = |other: &Consequence| {
            fates.is_empty() || !matches!(*other, Consequence::Costs { side, amount: ..0, .. } if side == sides[0])
        };
        fates.iter().map(|&(fate, _)| fate).chain(others.flatten().filter(is_news)).collect()
    }

    /// Says whether the move fells or saves a core, with the share of the futures in which that changes.
    fn fate(&self, side: Side, core: usize) -> Option<(Consequence, f32)> {
        let chance = self.share(|(with, _)| with.has_lost(side, core));
        let anyway = self.share(|(_, without)| without.has_lost(side, core));
        let (swing, notice) = (chance - anyway, if anyway == 0.0 { SAFE_CORE_NOTICE } else { CONTESTED_CORE_NOTICE });
        // A match that ends sooner leaves cores standing, and that is not saving them.
        let ends_sooner =
            self.share(|(with, _)| with.verdict.is_some()) > self.share(|(_, other)| other.verdict.is_some());
        match swing {
            _ if swing.abs() + f32::EPSILON < notice => None,
            0.0.. => Some((Consequence::CoreFalls { side, core, chance }, swing)),
            _ if ends_sooner => None,
            _ => Some((Consequence::CoreStands { side, core, chance: 1.0 - chance }, -swing)),
        }
    }

    fn mean_cost(&self, side: Side) -> Option<Consequence> {
        let total: i64 = self.pairs.iter().map(|&pair| cost(pair, side)).sum();
        let amount = (total as f32 / self.pairs.len() as f32).round() as i64;
        let varies = self.share(|pair| cost(pair, side) == amount) < 1.0;
        (amount != 0).then_some(Consequence::Costs { side, amount, varies })
    }

    fn prospect(&self, consequences: &[Consequence]) -> (Prospect, f32) {
        let us = self.futures.side;
        match consequences.first() {
            Some(Consequence::Unplayable) => (Prospect::Unplayable, 0.0),
            Some(&Consequence::CoreFalls { side, chance, .. }) => {
                (if side == us { Prospect::Backfire } else { Prospect::CoreHit }, chance)
            }
            Some(&Consequence::CoreStands { side, chance, .. }) => {
                (if side == us { Prospect::Defence } else { Prospect::Backfire }, chance)
            }
            _ => self.prospect_in_blocks(consequences),
        }
    }

    /// Weighs a move that decides no core by the blocks that it costs each side. A jam counts as one block.
    fn prospect_in_blocks(&self, consequences: &[Consequence]) -> (Prospect, f32) {
        let harm_to = |victim| -> f32 {
            let block = self.futures.start.block_price(victim) as f32;
            let harm = |consequence: &Consequence| match *consequence {
                Consequence::Costs { side, amount, .. } if side == victim => amount as f32 / block,
                Consequence::Jams { side, .. } if side == victim => 1.0,
                _ => 0.0,
            };
            consequences.iter().map(harm).sum()
        };
        let (ours, theirs) = (harm_to(self.futures.side), harm_to(self.futures.side.enemy()));
        let prospect = match theirs - ours {
            NOTABLE_BLOCKS.. if theirs >= -ours => Prospect::Drain,
            NOTABLE_BLOCKS.. => Prospect::Defence,
            loss if -loss >= NOTABLE_BLOCKS => Prospect::Backfire,
            _ => Prospect::Little,
        };
        (prospect, ((theirs - ours).abs() / FULL_DRAIN).min(1.0))
    }
}

impl Consequence {
    fn is_seen_in(&self, pair @ (with, without): Pair) -> bool {
        match *self {
            Consequence::Unplayable | Consequence::TooLate(_) => true,
            Consequence::CoreFalls { side, core, .. } => with.has_lost(side, core) && !without.has_lost(side, core),
            Consequence::CoreStands { side, core, .. } => !with.has_lost(side, core) && without.has_lost(side, core),
            Consequence::Costs { side, amount, .. } => cost(pair, side).abs_diff(amount) <= 1,
            Consequence::Jams { side, .. } => jams(pair, side),
            Consequence::Bounces { .. } => bounces(pair),
        }
    }
}

fn cost((with, without): Pair, side: Side) -> i64 {
    with.spent_on_blocks[side] as i64 - without.spent_on_blocks[side] as i64
}

fn jams((with, without): Pair, side: Side) -> bool {
    with.jammed_for[side] >= without.jammed_for[side] + JAM_TIME
}

fn bounces((with, without): Pair) -> bool {
    with.gliders.iter().any(|sighting| !without.gliders.contains(sighting))
}
