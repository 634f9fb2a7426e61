//! "Beat this": a person's win over an AI, for somebody else to play from the same start.
//!
//! A challenge is only a replay, with no score in it. The referee has checked its moves, and [`ChallengeCheck`] makes
//! sure that the loser's are what that AI really plays, so a win over a tamed opponent cannot be passed off.

use super::Points;
use crate::duel::{DuelState, PerSide, Replay, Side, Strategy, Timeline, Verdict, judge};

#[derive(Clone, Debug)]
pub struct Challenge {
    pub replay: Replay,
    pub side: Side,
    pub opponent: Strategy,
}

#[derive(Debug, thiserror::Error)]
pub enum ChallengeError {
    #[error("it is not a person's win over an AI")]
    NoWin,
    #[error("in generation {generation}, its opponent does not play as {} does in this Beaconfall", opponent.name())]
    OtherOpponent { generation: u32, opponent: Strategy },
}

/// Plays the opponent through a replay again, a generation at a time, since a searching AI takes seconds.
pub struct ChallengeCheck {
    challenge: Challenge,
    duel: DuelState,
}

impl Challenge {
    /// Returns the winner and the AI that it beat, if the players' names say that a person beat one.
    pub fn claimed_by(timeline: &Timeline, players: PerSide<&str>) -> Option<(Side, Strategy)> {
        let winner = timeline.verdict().and_then(Verdict::winner).filter(|_| !timeline.is_forfeited());
        let side = winner.filter(|&side| players[side] == Replay::PERSON)?;
        Some((side, Strategy::named(players[side.enemy()])?))
    }

    pub fn score(&self) -> u32 {
        Points::of(&self.replay.timeline, self.side).total()
    }
}

impl ChallengeCheck {
    pub fn new(replay: Replay) -> Result<Self, ChallengeError> {
        let (timeline, players) = (&replay.timeline, PerSide::from_fn(|side| replay.players[side].as_str()));
        let (side, opponent) = Challenge::claimed_by(timeline, players).ok_or(ChallengeError::NoWin)?;
        Ok(Self { duel: timeline.at(0), challenge: Challenge { replay, side, opponent } })
    }

    /// Checks one more generation. Returns the share that is done, or `None` at the end or at the first difference.
    pub fn advance(&mut self) -> Option<f32> {
        let Challenge { replay: Replay { timeline, .. }, side, opponent } = &self.challenge;
        let (position, enemy, now) = (self.duel.position(), side.enemy(), self.duel.position().generation());
        if now >= timeline.length() {
            return None;
        }
        let wish = opponent.decide(position, enemy, &mut self.duel.player_stream(enemy)).action;
        let recorded = timeline.moves_between(now..now + 1).iter().find(|played| played.side == enemy);
        if wish.filter(|&action| judge(position, enemy, action).is_ok()) != recorded.map(|played| played.action) {
            return None;
        }
        timeline.retrace(&mut self.duel);
        Some(now as f32 / timeline.length() as f32)
    }

    /// Gives the challenge only if the check has reached the end.
    pub fn finish(self) -> Result<Challenge, ChallengeError> {
        match self.duel.position().generation() {
            generation if generation < self.challenge.replay.timeline.length() => {
                Err(ChallengeError::OtherOpponent { generation, opponent: self.challenge.opponent })
            }
            _ => Ok(self.challenge),
        }
    }
}
