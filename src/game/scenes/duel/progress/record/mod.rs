//! A person's lasting record against each AI.

mod v1;
mod v2;

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    duel::{Side, Strategy, Verdict},
    game::platform::{
        kept::Kept,
        storage::{Folder, Key},
        store::{Stored, Unreadable},
    },
    json::{self, JsonError},
};

/// The opponents of the ladder that came before the campaign, from the bottom up.
pub const OLD_LADDER: [Strategy; 8] = {
    use Strategy::*;
    [Rookie, Driller, Bruiser, Spender, Classic, Hoarder, Tactician, Master]
};

#[derive(Resource, Clone, Default, PartialEq, Eq)]
pub struct Record {
    pub has_had_lesson: bool,
    /// The results against each AI, by its name.
    against: BTreeMap<String, Results>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    /// The best kind of win on the old ladder.
    pub victory: Option<Victory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Victory {
    /// Won with the strip on show.
    Aided,
    /// Won by eye.
    Unaided,
}

impl Record {
    pub fn against(&self, opponent: Strategy) -> Results {
        self.against.get(opponent.name()).copied().unwrap_or_default()
    }

    pub fn rungs_beaten(&self) -> usize {
        OLD_LADDER.iter().filter(|&&opponent| self.against(opponent).victory.is_some()).count()
    }

    pub fn add(&mut self, person: Side, opponent: Strategy, verdict: Verdict) {
        let results = self.against.entry(opponent.name().to_owned()).or_default();
        let count = match verdict {
            Verdict::Won(winner) if winner == person => &mut results.wins,
            Verdict::Won(_) => &mut results.losses,
            Verdict::Draw => &mut results.draws,
        };
        *count = count.saturating_add(1);
    }
}

impl Stored for Record {
    fn to_json(&self) -> String {
        json::write(&v2::Record::of(self))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(json::read::<v1::Record>(text)?.step_up().step_up()),
            2 => Ok(json::read::<v2::Record>(text)?.step_up()),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for Record {
    fn key() -> Key {
        Key::new(Folder::Data, "record.json")
    }

    fn merge(&mut self, base: &Self, other: &Self) {
        self.has_had_lesson |= other.has_had_lesson;
        for (name, theirs) in &other.against {
            let (ours, before) =
                (self.against.entry(name.clone()).or_default(), base.against.get(name).copied().unwrap_or_default());
            let add = |count: &mut u32, before: u32, theirs: u32| {
                *count = count.saturating_add(theirs.saturating_sub(before))
            };
            add(&mut ours.wins, before.wins, theirs.wins);
            add(&mut ours.losses, before.losses, theirs.losses);
            add(&mut ours.draws, before.draws, theirs.draws);
            ours.victory = ours.victory.max(theirs.victory);
        }
    }
}
