//! Reads a match from its start, and notes each side's supplies, its feats, and the moments that are worth a remark.

use super::feats::{Feat, FeatWatch};
use crate::duel::{DuelState, MatchEvent, PerSide, Played, Side, Timeline};

/// A remark is on show for this many generations.
pub const REMARK_TIME: u32 = 90;

#[derive(Clone, Debug)]
pub struct Chronicle {
    read_to: DuelState,
    /// For each generation, each side's stock as a share of the most. An endless supply counts as none.
    supplies: Vec<PerSide<f32>>,
    /// For each generation, whether a side cannot pay for a block.
    is_drained: Vec<PerSide<bool>>,
    /// For each generation, how many ships are flying at a side.
    ships_incoming: Vec<PerSide<usize>>,
    remarks: Vec<Remark>,
    feats: FeatWatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The first generation in which it is true.
    pub generation: u32,
    pub side: Side,
    pub news: News,
    /// The row of the move, the contact or the fall that prompted it.
    pub row: i64,
}

/// What is said about a side, from the least important to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum News {
    /// Ships are coming, and the side cannot pay for a block.
    Exposed {
        ships_incoming: usize,
    },
    /// Something touches its line, and it cannot pay for a block.
    Breached,
    LostCore {
        standing: usize,
    },
}

impl Chronicle {
    pub fn new(timeline: &Timeline) -> Self {
        Self {
            read_to: timeline.at(0),
            supplies: Vec::new(),
            is_drained: Vec::new(),
            ships_incoming: Vec::new(),
            remarks: Vec::new(),
            feats: FeatWatch::default(),
        }
    }

    /// Reads up to `most` more generations of the match.
    pub fn read(&mut self, timeline: &Timeline, most: u32) {
        for _ in (self.read_to.position().generation()..timeline.length()).take(most as usize) {
            let position = self.read_to.position();
            self.supplies.push(PerSide::from_fn(|side| position.stock_share(side).unwrap_or(0.0)));
            self.is_drained.push(PerSide::from_fn(|side| !position.can_afford_block(side)));
            self.ships_incoming.push(PerSide::from_fn(|side| position.incoming(side).count()));
            self.feats.follow(position, timeline);
            for event in timeline.retrace(&mut self.read_to) {
                let row = event.place().unwrap_or_default().centre().y;
                self.news_of(event).into_iter().for_each(|(side, news)| self.note(side, news, row));
            }
        }
    }

    pub fn supplies(&self) -> &[PerSide<f32>] {
        &self.supplies
    }

    /// The feats that are known by a generation, oldest first.
    pub fn feats(&self, generation: u32) -> &[Feat] {
        let feats = &self.feats.feats;
        &feats[..feats.partition_point(|feat| feat.generation <= generation)]
    }

    /// Returns the remark about a side that is on show in a generation.
    pub fn remark(&self, side: Side, generation: u32) -> Option<Remark> {
        let made = &self.remarks[..self.remarks.partition_point(|remark| remark.generation <= generation)];
        let current = made.iter().rev().take_while(|remark| generation - remark.generation < REMARK_TIME);
        let has_recovered = |since: u32| {
            self.is_drained
                .iter()
                .take(generation as usize + 1)
                .skip(since as usize)
                .any(|is_drained| !is_drained[side])
        };
        let incoming_now = self.ships_incoming.iter().take(generation as usize + 1).next_back();
        let is_outdated = |remark: &Remark| match remark.news {
            News::Exposed { ships_incoming } => {
                let has_changed = incoming_now.is_some_and(|now| now[side] != ships_incoming);
                has_recovered(remark.generation) || generation > remark.generation && has_changed
            }
            News::Breached => has_recovered(remark.generation),
            News::LostCore { .. } => false,
        };
        current.copied().find(|remark| remark.side == side).filter(|remark| !is_outdated(remark))
    }

    fn news_of(&self, event: MatchEvent) -> Vec<(Side, News)> {
        let position = self.read_to.position();
        let is_drained = |side| !position.is_overtime() && !position.can_afford_block(side);
        let exposure = |side| {
            let ships_incoming = position.incoming(side).count();
            (is_drained(side) && ships_incoming > 0).then_some((side, News::Exposed { ships_incoming }))
        };
        let news = match event {
            MatchEvent::Fired(Played { side, .. }) => [exposure(side), exposure(side.enemy())],
            MatchEvent::Blocked(Played { side, .. }) => [exposure(side), None],
            MatchEvent::Contact { side, .. } => [is_drained(side).then_some((side, News::Breached)), None],
            MatchEvent::CoreFell { side, .. } => {
                [Some((side, News::LostCore { standing: position.standing_cores(side).count() })), None]
            }
            MatchEvent::Purged(_) | MatchEvent::Tide | MatchEvent::MachineBroke(_) | MatchEvent::Decided(_) => {
                [None, None]
            }
        };
        news.into_iter().flatten().collect()
    }

    /// Adds a remark, unless a fresh one about the same side is at least as important.
    fn note(&mut self, side: Side, news: News, row: i64) {
        let generation = self.read_to.position().generation();
        let is_fresh = |remark: &Remark| generation - remark.generation < REMARK_TIME / 2;
        let outweighs = |old: Remark| news > old.news || matches!(news, News::LostCore { .. });
        if self.remark(side, generation).filter(is_fresh).is_none_or(outweighs) {
            self.remarks.push(Remark { generation, side, news, row });
        }
    }
}
