//! Version 2 of an unfinished match. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub version: u64,
    pub counts: bool,
    /// It is there in the lesson. The numbers are not used, since the arena's name gives the step.
    pub lesson: Option<Vec<u32>>,
    pub shown_strip: bool,
    /// The replay has a version of its own, and names the players.
    pub replay: serde_json::Value,
}
