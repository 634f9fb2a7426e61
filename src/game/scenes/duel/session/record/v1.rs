//! Version 1 of `record.json`. These structs are frozen: they share no type with the live game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    version: u64,
    had_lesson: bool,
    against: BTreeMap<String, Results>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Results {
    wins: u32,
    losses: u32,
    draws: u32,
}

impl Record {
    pub fn step_up(self) -> super::Record {
        let step_up = |(name, Results { wins, losses, draws })| (name, super::Results { wins, losses, draws });
        super::Record { has_had_lesson: self.had_lesson, against: self.against.into_iter().map(step_up).collect() }
    }

    pub fn of(live: &super::Record) -> Self {
        let freeze = |(name, super::Results { wins, losses, draws })| (name, Results { wins, losses, draws });
        Self {
            version: 1,
            had_lesson: live.has_had_lesson,
            against: live.against.clone().into_iter().map(freeze).collect(),
        }
    }
}
