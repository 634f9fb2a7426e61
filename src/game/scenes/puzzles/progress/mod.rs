//! What the player has solved, left unfinished and learnt.

mod stored;
mod v1;

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use crate::{
    game::platform::kept,
    json,
    pieces::Placement,
    puzzle::{campaign, daily, guide::Card, level::Level, referee::judge},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Progress>);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The level to go on with.
    pub current: Option<Level>,
    /// What has been done in each level, keyed by [`key_of`].
    levels: BTreeMap<String, LevelProgress>,
    /// The ids of the field guide's cards that the player has met.
    met: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct LevelProgress {
    /// The fewest pieces that have solved the level.
    best: Option<usize>,
    pieces: Vec<Placement>,
}

/// Anyone can give a level any id, so outside the campaign the key also covers all that decides how it plays.
fn key_of(level: &Level) -> String {
    if campaign::index_of(level).is_some() {
        return level.id.clone();
    }
    let goals: Vec<_> = level.goals.iter().map(|goal| (goal.aim as u8, goal.area)).collect();
    let hand: Vec<_> = level.hand.iter().map(|piece| piece.name()).collect();
    let layout = checksum(&(level.board, &level.zones, goals, hand));
    format!("{}{layout:08x}", short_key_of(level))
}

/// Returns the first part of the key of a level outside the campaign. Some stored files have only this part.
fn short_key_of(level: &Level) -> String {
    format!("{}/{:08x}", level.id, checksum(&(&level.cells, level.generations, level.par())))
}

fn checksum(value: &impl serde::Serialize) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(json::write(value).as_bytes());
    checksum.sum()
}

impl Progress {
    pub fn best(&self, level: &Level) -> Option<usize> {
        self.levels.get(&key_of(level))?.best
    }

    /// Looks only at the id, because making the day's level takes a moment.
    pub fn has_solved_daily(&self, date: jiff::civil::Date) -> bool {
        let id = daily::id_for(date);
        self.levels.iter().any(|(key, entry)| key.starts_with(&id) && entry.best.is_some())
    }

    /// Counts the campaign's levels that are solved.
    pub fn solved(&self) -> usize {
        campaign::CAMPAIGN.iter().filter(|level| self.best(level).is_some()).count()
    }

    pub fn stars(&self, level: &Level) -> usize {
        self.best(level).map_or(0, |pieces| level.stars(pieces))
    }

    pub fn pieces_in(&self, level: &Level) -> &[Placement] {
        self.levels.get(&key_of(level)).map_or(&[], |entry| &entry.pieces)
    }

    /// Moves an entry that was stored under the level's short key to its full key, if the level allows its pieces.
    pub fn adopt_old_entry(&mut self, level: &Level) {
        let (old, new) = (short_key_of(level), key_of(level));
        let is_allowed = |pieces: &[Placement]| {
            pieces.iter().enumerate().all(|(index, &piece)| judge(level, &pieces[..index], piece).is_ok())
        };
        if !self.levels.contains_key(&new) && self.levels.get(&old).is_some_and(|entry| is_allowed(&entry.pieces)) {
            let entry = self.levels.remove(&old).unwrap_or_default();
            self.levels.insert(new, entry);
        }
    }

    pub fn keep_pieces(&mut self, level: &Level, pieces: &[Placement]) {
        if self.pieces_in(level) != pieces {
            self.levels.entry(key_of(level)).or_default().pieces = pieces.to_vec();
        }
    }

    pub fn note_win(&mut self, level: &Level, pieces: usize) {
        let best = &mut self.levels.entry(key_of(level)).or_default().best;
        *best = Some(best.map_or(pieces, |best| best.min(pieces)));
    }

    pub fn has_met(&self, card: &Card) -> bool {
        self.met.contains(card.id)
    }

    /// Adds cards to the field guide, and returns those that are new.
    pub fn meet(&mut self, cards: impl Iterator<Item = &'static Card>) -> Vec<&'static Card> {
        cards.filter(|card| self.met.insert(card.id.to_owned())).collect()
    }
}
