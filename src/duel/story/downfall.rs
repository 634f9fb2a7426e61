//! Why a match's last core fell: what left its side unable to stop the cells that hit it.

use std::ops::Range;

use super::ancestry::Ancestry;
use crate::{
    duel::{Fall, Flight, PerSide, Played, Position, Side, Timeline},
    life::Area,
};

/// The spending that emptied a side's stock is counted over this many generations.
const SPENDING: u32 = 200;
/// A block was spent on a ship if that ship was whole, and was within this many cells of it.
const BLOCK_REACH: i64 = 4;
/// Generations that are shown before the first move that is named.
const LEAD_IN: u32 = 8;

pub struct Downfall {
    pub victim: Side,
    pub core: Area,
    pub reason: Reason,
    /// The purges that the victim could still have used.
    pub purges_left: u32,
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
    /// From `generation` on, the loser could not pay for a block, and its line was touched. Just before, it paid
    /// from that stock for `blocks`, of which `on_debris` stopped no whole ship, and for `ships` of its own.
    RanOut { generation: u32, blocks: usize, on_debris: usize, ships: usize },
    /// The loser's own blocks are among the ancestors of the damage.
    FedIt { blocks: usize },
    /// The loser could have blocked, and did not.
    Unanswered,
}

impl Downfall {
    /// Explains the fall of the loser's last core, if it lost any. In a loss on time, that came before the end.
    pub fn of(timeline: &Timeline) -> Option<Self> {
        let winner = timeline.verdict()?.winner();
        timeline.falls().iter().rfind(|fall| Some(fall.side) != winner).map(|&fall| Self::of_fall(timeline, fall))
    }

    pub fn of_fall(timeline: &Timeline, fall: Fall) -> Self {
        let (victim, end, before) = (fall.side, fall.generation, timeline.at(fall.generation - 1));
        let last_stretch = last_stretch(timeline);
        let longest_attack = last_stretch + crossing_times(timeline).max().unwrap_or(0);
        let earliest = end.saturating_sub(longest_attack + SPENDING + LEAD_IN);
        let ancestry = Ancestry::trace(timeline, fall, earliest);

        let lately =
            |span: u32| ancestry.culprits.iter().copied().filter(move |played| played.generation + span >= end);
        let fatal_shot = lately(longest_attack).rfind(|played| played.side != victim && played.is_shot());
        let own_blocks: Vec<_> =
            lately(last_stretch).filter(|played| played.side == victim && played.is_block()).collect();
        // A ship may cross the line long before its wreck reaches a core.
        let since_shot = || {
            fatal_shot
                .filter(|_| own_blocks.is_empty())
                .and_then(|shot| ran_out(timeline, victim, shot.generation..end))
        };
        let dry_since = ran_out(timeline, victim, end.saturating_sub(last_stretch)..end).or_else(since_shot);
        let purges_left = if before.position().is_overtime() { 0 } else { before.position().supplies(victim).purges };
        let (reason, mut moves) = match dry_since {
            _ if before.position().is_overtime() => (Reason::Overtime, Vec::new()),
            Some(generation) => spending(timeline, victim, generation),
            None if own_blocks.is_empty() => (Reason::Unanswered, Vec::new()),
            None => (Reason::FedIt { blocks: own_blocks.len() }, own_blocks),
        };
        moves.extend(fatal_shot);
        moves.sort_by_key(|played| played.generation);
        let first = moves.first().map_or(end, |played| played.generation.saturating_sub(LEAD_IN));
        let start = first.min(end.saturating_sub(last_stretch));
        Self { victim, core: fall.core, reason, purges_left, fatal_shot, moves, start, end, ancestry }
    }

    /// Gives the reason in one sentence. `position` is any of the match's.
    pub fn in_short(&self, names: &PerSide<String>, position: &Position) -> String {
        let (name, enemy) = (&names[self.victim], &names[self.victim.enemy()]);
        let reason = match self.reason {
            Reason::Overtime => format!("{name} could not block in overtime"),
            Reason::RanOut { .. } => format!("{name} ran out of {}", position.rules(self.victim).block_currency()),
            Reason::FedIt { .. } => format!("{name}'s own blocks fed the explosion"),
            Reason::Unanswered => format!("{name} did not stop the attack"),
        };
        match self.fatal_shot {
            Some(shot) => format!("{reason}, and {enemy}'s {} ship led to the kill.", shot.action.card().name()),
            None => format!("{reason}."),
        }
    }

    /// The first generation that has the fatal ship on the board or, with no such ship, the start of the explanation.
    pub fn attack_began(&self) -> u32 {
        self.fatal_shot.map_or(self.start, |shot| shot.generation + 1)
    }
}

/// The generations before a fall that are replayed at least: enough for a quick ship to cross from its pad to a core.
fn last_stretch(timeline: &Timeline) -> u32 {
    crossing_times(timeline).min().unwrap_or(0).saturating_sub(20)
}

fn crossing_times(timeline: &Timeline) -> impl Iterator<Item = u32> {
    let bases = Side::BOTH.into_iter().map(|side| timeline.latest().position().base(side));
    bases.flat_map(|base| base.offers.iter().map(|offer| base.crossing_time(offer.ship)))
}

/// Finds the first contact of a stretch that a side could not pay to block, and says when its stock ran out.
fn ran_out(timeline: &Timeline, side: Side, stretch: Range<u32>) -> Option<u32> {
    let mut duel = timeline.at(0);
    let mut dry_since = None;
    while duel.position().generation() < stretch.end {
        let position = duel.position();
        let (generation, is_dry) = (position.generation(), !position.can_afford_block(side));
        dry_since = is_dry.then(|| dry_since.unwrap_or(generation));
        let would_block = position.has_contact(side) && position.supplies(side).block_ready_at <= generation;
        if is_dry && would_block && stretch.contains(&generation) {
            return dry_since;
        }
        timeline.retrace(&mut duel);
    }
    None
}

fn spending(timeline: &Timeline, side: Side, generation: u32) -> (Reason, Vec<Played>) {
    let (end, from) = (timeline.latest().position(), generation.saturating_sub(SPENDING));
    let is_paid_for = |played: &Played| {
        let (currency, price) = end.cost(side, played.action.card());
        played.side == side && currency == end.rules(side).block_currency() && price > 0
    };
    let paid_for: Vec<_> = timeline.moves_between(from..generation).iter().copied().filter(is_paid_for).collect();
    let blocks = || paid_for.iter().filter(|played| played.is_block());
    let on_debris = blocks().filter(|block| !faces_a_ship(timeline, block)).count();
    let (blocks, ships) = (blocks().count(), paid_for.iter().filter(|played| played.is_shot()).count());
    (Reason::RanOut { generation, blocks, on_debris, ships }, paid_for)
}

/// Whether a block was put just in front of a whole ship, or as one's shield.
fn faces_a_ship(timeline: &Timeline, block: &Played) -> bool {
    let duel = timeline.at(block.generation);
    let is_faced = |ship: Flight| {
        ship.body.grown(BLOCK_REACH).overlaps(block.bounds) || ship.shield(duel.position()) == Some(block.action)
    };
    duel.position().incoming(block.side).any(is_faced)
}
