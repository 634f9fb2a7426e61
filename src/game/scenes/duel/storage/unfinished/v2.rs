//! Version 2 of an unfinished match. These structs are frozen: they share no type with the live game.

use serde::Deserialize;

use super::v3;

#[derive(Deserialize)]
pub struct Unfinished {
    pub counts: bool,
    /// It is there in the lesson.
    pub lesson: Option<Vec<u32>>,
    /// The replay has a version of its own, and names the players.
    pub replay: serde_json::Value,
}

impl Unfinished {
    pub fn step_up(self) -> v3::Unfinished {
        let Self { counts, lesson, replay } = self;
        v3::Unfinished { version: 3, counts, is_lesson: lesson.is_some(), score_to_beat: None, replay }
    }
}
