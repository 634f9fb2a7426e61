//! Replays: JSON that stores moves, so that it outlives any change to an AI or to the default rules.
//!
//! Each version is read into frozen structs, and steps up to [`Transcript`], which follows the live game.

mod envelope;
#[cfg(test)]
mod tests;
mod transcript;
mod v1;
mod v2;

pub use transcript::ReplayError;
use transcript::{MAX_BYTES, Transcript};

use super::{PerSide, Side, Timeline};
use crate::json::{self, JsonError};

#[derive(Clone, Debug)]
pub struct Replay {
    /// An AI's or a bot's name, or "person".
    pub players: PerSide<String>,
    pub timeline: Timeline,
}

/// What a replay says of itself, with its moves unchecked.
pub struct Summary {
    pub players: PerSide<String>,
    pub arena: String,
    pub generations: u32,
    pub winner: Option<Side>,
}

impl Replay {
    pub fn summarise(text: &str) -> Result<Summary, ReplayError> {
        let Transcript { players, arena, generations, winner, forfeits, .. } = read(text)?;
        let is_left_standing = |&side: &Side| forfeits[side].is_none() && forfeits[side.enemy()].is_some();
        let winner = winner.or(Side::BOTH.into_iter().find(is_left_standing));
        Ok(Summary { players, arena: arena.layout.name, generations, winner })
    }

    /// Plays the stored moves past the referee.
    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        let transcript = read(text)?;
        Ok(Self { timeline: transcript.play()?, players: transcript.players })
    }

    pub fn to_json(&self) -> String {
        let transcript = Transcript::of(&self.players, &self.timeline);
        // The oldest version that can hold it, so that earlier releases open what they can play.
        match v1::Rules::of(&transcript.arena.rules) {
            Some(rules) => envelope::write(&transcript, 1, &rules),
            None => envelope::write(&transcript, 2, &v2::Rules::of(&transcript.arena.rules)),
        }
    }
}

fn read(text: &str) -> Result<Transcript, ReplayError> {
    if text.len() > MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let transcript = match json::version_of(text)? {
        1 => json::read::<envelope::Replay<_>>(text)?.step_up(v1::Rules::step_up)?,
        2 => json::read::<envelope::Replay<_>>(text)?.step_up(v2::Rules::step_up)?,
        other => return Err(JsonError::Version(other).into()),
    };
    transcript.arena.check().map_err(ReplayError::Arena)?;
    Ok(transcript)
}
