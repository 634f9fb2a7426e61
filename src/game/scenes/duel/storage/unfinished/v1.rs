//! Version 1 of an unfinished match. These structs are frozen: they share no type with the live game.

use serde::Deserialize;

use super::v2;

#[derive(Deserialize)]
pub struct Unfinished {
    counts: bool,
    /// The replay has a version of its own, and names the players.
    replay: serde_json::Value,
}

impl Unfinished {
    /// Its lesson had other steps, so one that was left goes on as a plain match.
    pub fn step_up(self) -> v2::Unfinished {
        v2::Unfinished { counts: self.counts, lesson: None, replay: self.replay }
    }
}
