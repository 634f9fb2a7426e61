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
    /// By [`name_of`].
    levels: BTreeMap<String, Standing>,
    /// The ids of the field guide's cards.
    met: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Standing {
    /// The fewest pieces that have solved it.
    best: Option<usize>,
    pieces: Vec<Placement>,
}

/// Anyone can give a level any id, so one from elsewhere is known by all that decides how it plays, too.
fn name_of(level: &Level) -> String {
    if campaign::index_of(level).is_some() {
        return level.id.clone();
    }
    let goals: Vec<_> = level.goals.iter().map(|goal| (goal.aim as u8, goal.area)).collect();
    let hand: Vec<_> = level.hand.iter().map(|piece| piece.name()).collect();
    let layout = checksum(&(level.board, &level.zones, goals, hand));
    format!("{}{layout:08x}", first_name_of(level))
}

/// How the name of a level from elsewhere begins. Files from the first release with puzzles have no more of it.
fn first_name_of(level: &Level) -> String {
    format!("{}/{:08x}", level.id, checksum(&(&level.cells, level.generations, level.par())))
}

fn checksum(value: &impl serde::Serialize) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(json::write(value).as_bytes());
    checksum.sum()
}

impl Progress {
    pub fn best(&self, level: &Level) -> Option<usize> {
        self.levels.get(&name_of(level))?.best
    }

    /// It goes by the id alone, since making the level takes a moment.
    pub fn has_solved_daily(&self, date: jiff::civil::Date) -> bool {
        let id = daily::id_for(date);
        self.levels.iter().any(|(name, standing)| name.starts_with(&id) && standing.best.is_some())
    }

    /// Of the campaign's levels.
    pub fn solved(&self) -> usize {
        campaign::CAMPAIGN.iter().filter(|level| self.best(level).is_some()).count()
    }

    pub fn stars(&self, level: &Level) -> usize {
        self.best(level).map_or(0, |pieces| level.stars(pieces))
    }

    pub fn pieces_in(&self, level: &Level) -> &[Placement] {
        self.levels.get(&name_of(level)).map_or(&[], |standing| &standing.pieces)
    }

    /// A standing that was stored under a level's shorter name goes to the first level of that name that allows its pieces.
    pub fn adopt_old_standing(&mut self, level: &Level) {
        let (old, new) = (first_name_of(level), name_of(level));
        let is_allowed = |pieces: &[Placement]| {
            pieces.iter().enumerate().all(|(index, &piece)| judge(level, &pieces[..index], piece).is_ok())
        };
        if !self.levels.contains_key(&new) && self.levels.get(&old).is_some_and(|standing| is_allowed(&standing.pieces))
        {
            let standing = self.levels.remove(&old).unwrap_or_default();
            self.levels.insert(new, standing);
        }
    }

    pub fn keep_pieces(&mut self, level: &Level, pieces: &[Placement]) {
        if self.pieces_in(level) != pieces {
            self.levels.entry(name_of(level)).or_default().pieces = pieces.to_vec();
        }
    }

    pub fn note_win(&mut self, level: &Level, pieces: usize) {
        let best = &mut self.levels.entry(name_of(level)).or_default().best;
        *best = Some(best.map_or(pieces, |best| best.min(pieces)));
    }

    pub fn has_met(&self, card: &Card) -> bool {
        self.met.contains(card.id)
    }

    /// Returns those that are new.
    pub fn meet(&mut self, cards: impl Iterator<Item = &'static Card>) -> Vec<&'static Card> {
        cards.filter(|card| self.met.insert(card.id.to_owned())).collect()
    }
}
