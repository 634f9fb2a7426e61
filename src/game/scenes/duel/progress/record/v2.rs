//! Version 2 of `record.json`, with the ladder. These structs are frozen: they share no type with the live game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub version: u64,
    pub had_lesson: bool,
    pub against: BTreeMap<String, Results>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub victory: Option<Victory>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Victory {
    Aided,
    Unaided,
}

impl Record {
    pub fn step_up(self) -> super::Record {
        let step_up = |(name, Results { wins, losses, draws, victory })| {
            let victory = victory.map(|victory| match victory {
                Victory::Aided => super::Victory::Aided,
                Victory::Unaided => super::Victory::Unaided,
            });
            (name, super::Results { wins, losses, draws, victory })
        };
        super::Record { has_had_lesson: self.had_lesson, against: self.against.into_iter().map(step_up).collect() }
    }

    pub fn of(live: &super::Record) -> Self {
        let freeze = |(name, super::Results { wins, losses, draws, victory })| {
            let victory = victory.map(|victory| match victory {
                super::Victory::Aided => Victory::Aided,
                super::Victory::Unaided => Victory::Unaided,
            });
            (name, Results { wins, losses, draws, victory })
        };
        Self {
            version: 2,
            had_lesson: live.has_had_lesson,
            against: live.against.clone().into_iter().map(freeze).collect(),
        }
    }
}
