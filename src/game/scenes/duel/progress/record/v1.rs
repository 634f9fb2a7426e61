//! Version 1 of `record.json`. These structs are frozen: they share no type with the live game.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::v2;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Record {
    had_lesson: bool,
    against: BTreeMap<String, Results>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Results {
    wins: u32,
    losses: u32,
    draws: u32,
}

impl Record {
    /// A win from before the ladder counts as one on it.
    pub fn step_up(self) -> v2::Record {
        let step_up = |(name, Results { wins, losses, draws })| {
            (name, v2::Results { wins, losses, draws, victory: (wins > 0).then_some(v2::Victory::Aided) })
        };
        v2::Record { version: 2, had_lesson: self.had_lesson, against: self.against.into_iter().map(step_up).collect() }
    }
}
