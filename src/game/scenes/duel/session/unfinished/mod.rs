//! A match that was left before its end: its replay so far, and what a replay does not say.

mod v1;
mod v2;

use super::{
    current::Match,
    setup::{MatchSetup, Seat},
};
use crate::{
    duel::{PerSide, Replay, Side, Summary},
    game::platform::store::{Stored, Unreadable},
    json::{self, JsonError},
};

pub struct Unfinished {
    seats: PerSide<Seat>,
    counts: bool,
    checkpoints: Vec<u32>,
    has_shown_strip: bool,
    replay: Replay,
}

impl Unfinished {
    pub fn of(game: &Match) -> Self {
        let MatchSetup { seats, counts, .. } = game.setup();
        Self {
            seats: seats.clone(),
            // No file starts a program, so an AI will go on in a bot's place.
            counts: *counts && !game.setup().has_bot(),
            checkpoints: game.checkpoints.clone(),
            has_shown_strip: game.has_shown_strip,
            replay: game.to_replay(),
        }
    }

    pub fn into_match(self) -> Match {
        let Self { seats, counts, checkpoints, has_shown_strip, replay: Replay { timeline, .. } } = self;
        let (arena, seed) = (timeline.latest().position().arena().clone(), timeline.latest().seed());
        let mut game = Match::at_end_of(timeline, MatchSetup { arena, seats, seed, counts, is_kept: true });
        (game.checkpoints, game.has_shown_strip) = (checkpoints, has_shown_strip);
        game
    }

    /// Quicker than reading it, since the moves are not played. Its arena says if it is a person's practice.
    pub fn summarise(text: &str) -> Result<Summary, Unreadable> {
        let stored = read(text)?;
        let mut summary = Replay::summarise(&stored.replay_text())?;
        if !stored.counts && Side::BOTH.iter().any(|&side| summary.players[side] == Seat::Person.name()) {
            summary.arena += " (practice)";
        }
        Ok(summary)
    }
}

fn read(text: &str) -> Result<v2::Unfinished, JsonError> {
    match json::version_of(text)? {
        1 => json::read(text).map(v1::Unfinished::step_up),
        2 => json::read(text),
        other => Err(JsonError::Version(other)),
    }
}

impl Stored for Unfinished {
    fn to_json(&self) -> String {
        json::write(&v2::Unfinished::of(self))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        Ok(read(text)?.step_up()?)
    }
}
