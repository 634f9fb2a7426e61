//! A match that was left before its end: its replay so far, and what a replay does not say.

mod v1;
mod v2;
mod v3;

use crate::{
    duel::{PerSide, Replay, Side, Summary},
    game::{
        platform::store::{Stored, Unreadable},
        scenes::duel::{
            matches::{MatchBundle, PlayerKind},
            progress::Step,
        },
    },
    json::{self, JsonError},
};

/// What there is of a match that outlasts the game.
pub struct SavedMatch(pub MatchBundle);

impl SavedMatch {
    /// Reads what a file says of itself, without playing its moves. A person's practice says so after its arena.
    pub fn summarise(text: &str) -> Result<Summary, Unreadable> {
        let stored = read(text)?;
        let mut summary = Replay::summarise(&stored.replay.to_string())?;
        if !stored.counts && Side::BOTH.iter().any(|&side| summary.players[side] == PlayerKind::Person.name()) {
            summary.arena += " (practice)";
        }
        Ok(summary)
    }
}

fn read(text: &str) -> Result<v3::Unfinished, JsonError> {
    match json::version_of(text)? {
        1 => json::read(text).map(v1::Unfinished::step_up).map(v2::Unfinished::step_up),
        2 => json::read(text).map(v2::Unfinished::step_up),
        3 => json::read(text),
        other => Err(JsonError::Version(other)),
    }
}

impl Stored for SavedMatch {
    fn to_json(&self) -> String {
        let MatchBundle { setup, timeline, .. } = &self.0;
        json::write(&v3::Unfinished {
            version: 3,
            // No file starts a program, so an AI will go on in a bot's place, and that is only practice.
            counts: setup.counts && !setup.has_bot(),
            is_lesson: setup.has_player(&PlayerKind::Pupil),
            score_to_beat: setup.score_to_beat,
            replay: serde_json::from_str(&setup.replay_of(timeline).to_json()).expect("a replay is JSON"),
        })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let v3::Unfinished { counts, is_lesson, score_to_beat, replay, .. } = read(text)?;
        let mut game = MatchBundle::going_on_from(Replay::from_json(&replay.to_string())?);
        (game.setup.counts, game.setup.score_to_beat) = (counts, score_to_beat);
        // A lesson whose steps this release does not have goes on as a plain match.
        if is_lesson && Step::of_arena(&game.setup.arena).is_some() {
            game.setup.players = PerSide { left: PlayerKind::Pupil, right: PlayerKind::Trainer };
        }
        Ok(Self(game))
    }
}
