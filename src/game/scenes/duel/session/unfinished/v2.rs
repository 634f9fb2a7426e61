//! Version 2 of an unfinished match. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

use crate::{
    duel::{PerSide, Replay, ReplayError},
    game::scenes::duel::session::setup::Seat,
};

#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub version: u64,
    pub counts: bool,
    /// In the lesson, the generations in which its steps were passed.
    pub lesson: Option<Vec<u32>>,
    pub shown_strip: bool,
    /// It has a version of its own, and names the players.
    pub replay: serde_json::Value,
}

impl Unfinished {
    pub fn replay_text(&self) -> String {
        self.replay.to_string()
    }

    pub fn step_up(self) -> Result<super::Unfinished, ReplayError> {
        let replay = Replay::from_json(&self.replay_text())?;
        let seats = match self.lesson {
            Some(_) => PerSide { left: Seat::Pupil, right: Seat::Trainer },
            None => PerSide::from_fn(|side| Seat::Recorded(replay.players[side].clone()).filled()),
        };
        Ok(super::Unfinished {
            seats,
            counts: self.counts,
            checkpoints: self.lesson.unwrap_or_default(),
            has_shown_strip: self.shown_strip,
            replay,
        })
    }

    pub fn of(live: &super::Unfinished) -> Self {
        Self {
            version: 2,
            counts: live.counts,
            lesson: (live.seats.left == Seat::Pupil).then(|| live.checkpoints.clone()),
            shown_strip: live.has_shown_strip,
            replay: serde_json::from_str(&live.replay.to_json()).expect("a replay is JSON"),
        }
    }
}
