//! Why a match's last core fell: what left its side unable to stop the cells that hit it.

use super::ancestry::Ancestry;
use crate::{
    duel::{Played, Side, Timeline},
    pieces::Piece,
};

/// The generations before the fall that are replayed at least: enough for a ship to cross the board.
const LAST_STRETCH: u32 = 200;
/// The spending that emptied a side's stock is counted over this many generations.
const SPENDING: u32 = 200;
/// One block stops a ship, so another within this many generations went on debris.
const REPEAT: u32 = 24;
/// Generations that are shown before the first move that is named.
const LEAD_IN: u32 = 8;

pub struct Downfall {
    pub victim: Side,
    pub reason: Reason,
    /// The enemy's last ship among the ancestors of the damage, if it left lately.
    pub fatal_shot: Option<Played>,
    /// Every move that the reason speaks of, and the fatal shot, oldest first.
    pub moves: Vec<Played>,
    /// The generation from which a replay shows them all.
    pub start: u32,
    /// The generation of the fall.
    pub end: u32,
    pub ancestry: Ancestry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Nobody may block.
    Overtime,
    /// From a generation on it could not pay for a block, and its line was touched.
    RanOut { generation: u32, blocks: usize, ships: usize, on_debris: bool },
    /// Its own blocks are among the ancestors of the damage.
    FedIt { blocks: usize },
    /// It could have blocked.
    Unanswered,
}

impl Downfall {
    /// Of the loser's last core, which in a loss on time fell before the end. `None` if there is no such core.
    pub fn of(timeline: &Timeline) -> Option<Self> {
        let winner = timeline.verdict()?.winner();
        let fall = *timeline.falls().iter().rfind(|fall| Some(fall.side) != winner)?;
        let (victim, end, before) = (fall.side, fall.generation, timeline.at(fall.generation - 1));
        let earliest = end.saturating_sub(2 * LAST_STRETCH + SPENDING + LEAD_IN);
        let ancestry = Ancestry::trace(timeline, fall, earliest);

        let lately =
            |span: u32| ancestry.culprits.iter().copied().filter(move |played| played.generation + span >= end);
        let fatal_shot = lately(2 * LAST_STRETCH).rfind(|played| played.side != victim && played.is_shot());
        let own_blocks: Vec<_> =
            lately(LAST_STRETCH).filter(|played| played.side == victim && !played.is_shot()).collect();
        let (reason, mut moves) = match ran_out(timeline, victim, end) {
            _ if before.position().is_overtime() => (Reason::Overtime, Vec::new()),
            Some(generation) => spending(timeline, victim, generation),
            None if own_blocks.is_empty() => (Reason::Unanswered, Vec::new()),
            None => (Reason::FedIt { blocks: own_blocks.len() }, own_blocks),
        };
        moves.extend(fatal_shot);
        moves.sort_by_key(|played| played.generation);
        let first = moves.first().map_or(end, |played| played.generation.saturating_sub(LEAD_IN));
        let start = first.min(end.saturating_sub(LAST_STRETCH));
        Some(Self { victim, reason, fatal_shot, moves, start, end, ancestry })
    }
}

/// When a side's stock ran dry, before the first contact of the last stretch that it could not pay to answer.
fn ran_out(timeline: &Timeline, side: Side, end: u32) -> Option<u32> {
    let mut duel = timeline.at(0);
    let mut dry_since = None;
    while duel.position().generation() < end {
        let position = duel.position();
        let (generation, is_dry) = (position.generation(), !position.can_afford(side, Piece::BLOCK));
        dry_since = is_dry.then(|| dry_since.unwrap_or(generation));
        let would_block = position.has_contact(side) && position.supplies(side).block_ready_at <= generation;
        if is_dry && would_block && generation + LAST_STRETCH >= end {
            return dry_since;
        }
        timeline.retrace(&mut duel);
    }
    None
}

fn spending(timeline: &Timeline, side: Side, generation: u32) -> (Reason, Vec<Played>) {
    let (rules, from) = (timeline.latest().position().rules(), generation.saturating_sub(SPENDING));
    let is_paid_for =
        |played: &Played| played.side == side && rules.price(played.action.piece(), played.generation) > 0;
    let paid_for: Vec<_> = timeline.moves_between(from..generation).iter().copied().filter(is_paid_for).collect();
    let ships = paid_for.iter().filter(|played| played.is_shot()).count();
    let blocks: Vec<_> = paid_for.iter().filter(|played| !played.is_shot()).map(|played| played.generation).collect();
    let repeats = blocks.windows(2).filter(|pair| pair[1] - pair[0] <= REPEAT).count();
    (Reason::RanOut { generation, blocks: blocks.len(), ships, on_debris: 2 * repeats >= blocks.len() }, paid_for)
}
