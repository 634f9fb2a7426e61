//! Version 3 of an unfinished match. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub version: u64,
    pub counts: bool,
    /// The arena's name gives the step.
    pub is_lesson: bool,
    pub score_to_beat: Option<u32>,
    /// The replay has a version of its own, and names the players.
    pub replay: serde_json::Value,
}
