//! Version 2 of an unfinished match. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub version: u64,
    pub counts: bool,
    /// In the lesson, the generations in which its steps were passed.
    pub lesson: Option<Vec<u32>>,
    pub shown_strip: bool,
    /// The replay has a version of its own, and names the players.
    pub replay: serde_json::Value,
}
