//! The replay format: JSON that stores moves, so that it outlives any change to an AI or to the default rules.

use serde::{Deserialize, Serialize};

use super::{
    Arena, Duel, Move, PerSide, Played, Refusal, Shot, Side, Timeline, Verdict,
    arena::{Layout, Rules},
};
use crate::{life::Cell, text::excerpt};

const VERSION: u64 = 1;
const MAX_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the replay is over the size limit of 8 MB")]
    TooLarge,
    #[error("the replay is empty or cut short")]
    Truncated,
    #[error("the replay is damaged, or is not a replay: {0}")]
    Damaged(serde_json::Error),
    #[error("the replay is version {0}, and this Beaconfall reads version {VERSION}; a newer release may open it")]
    Version(u64),
    #[error("the replay's arena is damaged: \"{0}\" is out of range")]
    Arena(&'static str),
    #[error("move {number} of the replay is illegal: {reason}")]
    Illegal { number: usize, reason: Offence },
    #[error("the replay is damaged: its moves do not lead to the result that it states")]
    WrongResult,
}

#[derive(Debug, thiserror::Error)]
pub enum Offence {
    #[error("it is out of order, or a second move in one generation")]
    OutOfOrder,
    #[error("its cells are not a block, nor the ship that was dealt on its pad")]
    WrongPiece,
    #[error(transparent)]
    Refused(Refusal),
}

impl From<serde_json::Error> for ReplayError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() { ReplayError::Truncated } else { ReplayError::Damaged(error) }
    }
}

#[derive(Clone, Debug)]
pub struct Replay {
    /// An AI's name, or "person".
    pub players: PerSide<String>,
    pub timeline: Timeline,
}

/// What a replay says of itself, unchecked.
#[derive(Deserialize)]
pub struct Summary {
    pub players: PerSide<String>,
    pub arena: Layout,
    pub generations: u32,
    pub winner: Option<Side>,
}

#[derive(Deserialize)]
struct Stored {
    seed: u64,
    players: PerSide<String>,
    arena: Layout,
    rules: Rules,
    generations: u32,
    winner: Option<Side>,
    moves: Vec<StoredMove>,
}

#[derive(Serialize, Deserialize)]
struct StoredMove {
    generation: u32,
    side: Side,
    piece: String,
    cells: Vec<Cell>,
}

impl Replay {
    /// Whether some text is meant as a replay. No pattern format starts with a brace.
    pub fn is_replay(text: &str) -> bool {
        text.trim_start().starts_with('{')
    }

    pub fn summarise(text: &str) -> Option<Summary> {
        serde_json::from_str(text).ok()
    }

    /// One field or move to a line, so that people can read it.
    pub fn to_json(&self) -> String {
        let timeline = &self.timeline;
        let Arena { layout, rules } = timeline.latest().position().arena();
        let stored = |played: &Played| StoredMove {
            generation: played.generation,
            side: played.side,
            piece: played.piece().to_owned(),
            cells: played.cells(),
        };
        let moves: Vec<_> = timeline.moves().iter().map(|played| format!("\n    {}", json(stored(played)))).collect();
        let fields = [
            ("version", json(VERSION)),
            ("seed", json(timeline.latest().seed())),
            ("players", json(&self.players)),
            ("arena", json(layout)),
            ("rules", json(rules)),
            ("generations", json(timeline.length())),
            ("winner", json(timeline.verdict().and_then(Verdict::winner))),
            ("moves", format!("[{}\n  ]", moves.join(","))),
        ];
        format!("{{\n{}\n}}\n", fields.map(|(name, value)| format!("  \"{name}\": {value}")).join(",\n"))
    }

    /// Plays the stored moves past the referee.
    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a replay")]
        struct Versioned {
            version: u64,
        }
        if text.len() > MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let stored: Stored = match serde_json::from_str::<Versioned>(text)?.version {
            VERSION => serde_json::from_str(text)?,
            other => return Err(ReplayError::Version(other)),
        };
        let arena = Arena { layout: stored.arena, rules: stored.rules };
        arena.check().map_err(ReplayError::Arena)?;

        let mut timeline = Timeline::new(Duel::new(arena, stored.seed));
        let mut pending = stored.moves.iter().zip(1..).peekable();
        while timeline.length() < stored.generations && timeline.verdict().is_none() {
            let (mut moves, mut numbers) = (PerSide::default(), PerSide::default());
            while let Some((entry, number)) = pending.next_if(|(entry, _)| entry.generation <= timeline.length()) {
                let illegal = |reason| ReplayError::Illegal { number, reason };
                if entry.generation < timeline.length() || numbers[entry.side] != 0 {
                    return Err(illegal(Offence::OutOfOrder));
                }
                moves[entry.side] = Some(entry.recognise(timeline.latest()).ok_or(illegal(Offence::WrongPiece))?);
                numbers[entry.side] = number;
            }
            let illegal =
                |(side, refusal)| ReplayError::Illegal { number: numbers[side], reason: Offence::Refused(refusal) };
            timeline.play(moves).map_err(illegal)?;
        }
        let result = (timeline.length(), timeline.verdict().and_then(Verdict::winner));
        if pending.next().is_some() || result != (stored.generations, stored.winner) {
            return Err(ReplayError::WrongResult);
        }
        Ok(Self { players: PerSide::from_fn(|side| excerpt(&stored.players[side])), timeline })
    }
}

impl StoredMove {
    fn recognise(&self, duel: &Duel) -> Option<Move> {
        let first = *self.cells.iter().min().filter(|&&cell| super::BOARD.contains(cell))?;
        let shots = Shot::all().filter(|shot| shot.row.abs_diff(first.y) <= 3).map(Move::Fire);
        std::iter::once(Move::Block(first)).chain(shots).find(|&action| {
            let played = duel.as_played(self.side, action);
            let cells = played.cells();
            played.piece() == self.piece
                && cells.len() == self.cells.len()
                && cells.iter().all(|cell| self.cells.contains(cell))
        })
    }
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("plain data is always valid JSON")
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::Index};
    use rand::RngExt;
    use serde_json::{Value, json};

    use super::*;
    use crate::duel::{Strategy, judge, reflex_block};

    const VERSION_1: &str = include_str!("../../tests/samples/replay-v1.json");

    /// Fires and drops standing blocks at random moments, and blocks on contact.
    fn scripted_person(duel: &Duel, side: Side) -> Option<Move> {
        let rng = &mut duel.player_stream(side);
        let wish = match rng.random_range(0..60) {
            0 => Some(Move::block_at(side, rng.random_range(0..45), rng.random_range(0..90))),
            1..6 => Some(Move::Fire(Shot { row: rng.random_range(0..90), flipped: rng.random() })),
            _ => None,
        };
        wish.filter(|&wish| judge(duel.position(), side, wish).is_ok())
            .or_else(|| reflex_block(duel.position(), side, rng))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(6))]

        #[test]
        fn a_replay_gives_the_same_board_at_every_generation(
            seed: u64,
            left in proptest::option::weighted(0.6, proptest::sample::select(&Strategy::ALL[..3])),
            right in proptest::sample::select(&Strategy::ALL[..]),
            stop in 1..4000_u32,
        ) {
            for arena in Arena::all() {
                let mut timeline = Timeline::new(Duel::new(arena.dealt(seed), seed));
                let mut seen = vec![timeline.latest().clone()];
                while timeline.verdict().is_none() && timeline.length() < stop {
                    let duel = timeline.latest();
                    let decide = |ai: Strategy, side| ai.decide(duel.position(), side, &mut duel.player_stream(side)).action;
                    let left = left.map_or_else(|| scripted_person(duel, Side::Left), |ai| decide(ai, Side::Left));
                    timeline.play(PerSide { left, right: decide(right, Side::Right) }).unwrap();
                    seen.push(timeline.latest().clone());
                }
                let replayed = Replay::from_json(&Replay { players: PerSide::default(), timeline }.to_json())?.timeline;
                let mut duel = replayed.at(0);
                for (generation, expected) in seen.iter().enumerate() {
                    prop_assert!(&duel == expected && (generation % 97 != 0 || &replayed.at(generation as u32) == expected));
                    replayed.retrace(&mut duel);
                }
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]

        #[test]
        fn a_changed_number_is_refused_or_still_a_legal_match(
            place: Index,
            number in proptest::sample::select(&["0", "1", "-1", "89", "159", "2147483647", "-2147483648", "4294967295"][..]),
        ) {
            let digits: Vec<_> = VERSION_1[..1500].match_indices(|c: char| c.is_ascii_digit()).collect();
            let start = VERSION_1[..place.get(&digits).0].trim_end_matches(|c: char| c.is_ascii_digit());
            let rest = VERSION_1[start.len()..].trim_start_matches(|c: char| c.is_ascii_digit());
            match Replay::from_json(&format!("{start}{number}{rest}")) {
                Ok(replay) => prop_assert!(Replay::from_json(&replay.to_json()).is_ok()),
                Err(error) => prop_assert!(error.to_string().contains("replay")),
            }
        }
    }

    #[test]
    fn the_version_1_sample_opens() {
        let stored: Value = serde_json::from_str(VERSION_1).unwrap();
        let timeline = Replay::from_json(VERSION_1).unwrap().timeline;
        assert_eq!(timeline.moves().len(), stored["moves"].as_array().unwrap().len());
        assert_eq!(json!(timeline.verdict().unwrap().winner().unwrap()), stored["winner"]);
    }

    #[test]
    fn bad_replays_are_explained() {
        let message = |text: &str| Replay::from_json(text).unwrap_err().to_string();
        for (pointer, value, expected) in [
            ("/version", json!(2), "version 2"),
            ("/seed", json!("one"), "damaged"),
            ("/rules/regain_slowing", json!(0), "regain_slowing"),
            ("/moves/0/piece", json!("heavy"), "move 1 of the replay is illegal"),
            (
                "/moves/0",
                json!({"generation": 0, "side": "left", "piece": "block", "cells": [[80, 1], [81, 1], [80, 2], [81, 2]]}),
                "own zone",
            ),
            ("/moves/5/generation", json!(0), "out of order"),
            ("/winner", json!(null), "result"),
            ("/generations", json!(4_000_000_000_u32), "result"),
        ] {
            let mut replay: Value = serde_json::from_str(VERSION_1).unwrap();
            *replay.pointer_mut(pointer).unwrap() = value;
            assert!(message(&replay.to_string()).contains(expected), "{}", message(&replay.to_string()));
        }
        assert!(message(&VERSION_1[..900]).contains("cut short"));
        assert!(message(&" ".repeat(MAX_BYTES + 1)).contains("limit"));
    }
}
