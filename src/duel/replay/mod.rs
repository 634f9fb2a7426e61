//! Replays: JSON that stores moves and the arena, so that it outlives any change to an AI or to `assets`.

mod error;
mod older;
#[cfg(test)]
mod tests;
mod v3;

use std::sync::Arc;

pub use error::ReplayError;
use error::{IllegalMove, MAX_BYTES};
use v3::{StoredMove, StoredReplay};

use super::{
    Arena, Card, DuelState, Move, PerSide, Played, Position, Side, Timeline, Verdict, arena::MOST_SHIPS,
    design::Design, judge,
};
use crate::{
    json::{self, require},
    life::Cell,
    pieces::{Piece, PieceSpec},
    text::{capitalised, clipped, excerpt},
};

const LONGEST_FORFEIT_REASON: usize = 1000;

#[derive(Clone, Debug)]
pub struct Replay {
    /// An AI's or a bot's name, or "person". A design's name, and a person's in a room, come after a prefix.
    pub players: PerSide<String>,
    /// The rules of a side that a design played, unless that was in a room.
    pub designs: PerSide<Option<Arc<Design>>>,
    pub timeline: Timeline,
}

/// What a replay says of itself, with its moves unchecked.
pub struct Summary {
    pub players: PerSide<String>,
    pub arena: String,
    pub seed: u64,
    pub generations: u32,
    pub winner: Option<Side>,
}

impl Replay {
    /// The name of any person among the players.
    pub const PERSON: &str = "person";

    /// What comes before the name of a person who played in a room, so that no name can pass for an AI's.
    pub const NAMED_PERSON: &str = "person:";

    /// The same for a design.
    pub const DESIGN: &str = "design:";

    pub fn new(players: PerSide<String>, timeline: Timeline) -> Self {
        Self { players, designs: PerSide::default(), timeline }
    }

    pub fn is_person(player: &str) -> bool {
        player == Self::PERSON || player.starts_with(Self::NAMED_PERSON)
    }

    /// Returns a player's name as the interface shows it.
    pub fn display_name(player: &str) -> String {
        Self::typed_name(player).map_or_else(|| capitalised(player), str::to_owned)
    }

    /// Returns the name that a user typed, for a person or a design that has one.
    pub fn typed_name(player: &str) -> Option<&str> {
        player.strip_prefix(Self::NAMED_PERSON).or(player.strip_prefix(Self::DESIGN))
    }

    pub fn summarise(text: &str) -> Result<Summary, ReplayError> {
        let StoredReplay { players, arena, seed, generations, winner, .. } = read(text)?;
        Ok(Summary { players, arena: excerpt(&arena.name), seed, generations, winner })
    }

    /// Plays the stored moves past the referee, and checks that they lead to the stated result.
    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        let stored = read(text)?;
        let mut timeline = Timeline::new(DuelState::new(arena_of(&stored).map_err(ReplayError::Arena)?, stored.seed));
        let mut moves = stored.moves.iter().zip(1..).peekable();
        while timeline.length() < stored.generations && timeline.verdict().is_none() {
            let now = timeline.length();
            play_generation(&mut timeline, std::iter::from_fn(|| moves.next_if(|(it, _)| it.generation <= now)))?;
        }
        let reasons = stored.forfeit.unwrap_or_default();
        let reasons = PerSide::from_fn(|side| Some(clipped(reasons[side].as_ref()?, LONGEST_FORFEIT_REASON)));
        timeline.forfeit(reasons.clone());
        let result = (timeline.length(), timeline.verdict().and_then(Verdict::winner), timeline.forfeits());
        if moves.next().is_some() || result != (stored.generations, stored.winner, &reasons) {
            return Err(ReplayError::WrongResult);
        }
        let designs = stored.designs.unwrap_or_default();
        [&designs.left, &designs.right]
            .into_iter()
            .flatten()
            .try_for_each(Design::check)
            .map_err(ReplayError::Design)?;
        let designs = PerSide { left: designs.left.map(Arc::new), right: designs.right.map(Arc::new) };
        Ok(Self { timeline, players: stored.players, designs })
    }

    pub fn to_json(&self) -> String {
        let (timeline, arena) = (&self.timeline, self.timeline.latest().position().arena());
        let store = |played: &Played| {
            let Played { generation, side, action, .. } = *played;
            let (cells, centre) = match action {
                Move::Purge(centre) => {
                    let taken = timeline.at(generation).position().purged_cells(side, centre).map(Into::into).collect();
                    (taken, Some(centre.into()))
                }
                _ => (played.cells().map(Into::into).collect(), None),
            };
            let flipped = matches!(action, Move::Fire(shot) if shot.flipped && shot.ship.facings().len() < 8);
            StoredMove { generation, side, piece: action.card().name().to_owned(), cells, centre, flipped }
        };
        let stored = StoredReplay {
            seed: timeline.latest().seed(),
            players: self.players.clone(),
            designs: Some(PerSide::from_fn(|side| self.designs[side].as_deref().cloned()))
                .filter(|designs| *designs != PerSide::default()),
            arena: arena.spec().clone(),
            ships: arena.ships().into_iter().map(|ship| ship.spec().clone()).collect(),
            generations: timeline.length(),
            winner: timeline.verdict().and_then(Verdict::winner),
            forfeit: timeline.is_forfeited().then(|| timeline.forfeits().clone()),
            moves: timeline.moves().iter().map(store).collect(),
        };
        stored.to_json()
    }
}

fn read(text: &str) -> Result<StoredReplay, ReplayError> {
    if text.len() > MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let stored: StoredReplay = match json::version_of(text)? {
        1 => json::read::<older::Replay<_>>(text)?.step_up(older::RulesV1::step_up)?,
        2 => json::read::<older::Replay<_>>(text)?.step_up(older::RulesV2::step_up)?,
        3 => json::read(text)?,
        other => return Err(ReplayError::Version(other)),
    };
    Ok(StoredReplay { players: PerSide::from_fn(|side| excerpt(&stored.players[side])), ..stored })
}

fn arena_of(stored: &StoredReplay) -> Result<Arena, String> {
    require("ships", stored.ships.len() <= 2 * MOST_SHIPS, format!("at most {}", 2 * MOST_SHIPS))?;
    let define = |spec: &PieceSpec| {
        Piece::from_stored(spec.clone()).map_err(|cause| format!("in the ship {}, {cause}", excerpt(&spec.name)))
    };
    Arena::new(stored.arena.clone(), &stored.ships.iter().map(define).collect::<Result<Vec<_>, _>>()?)
}

/// Plays one generation. Each of its moves comes with its number in the file, for the error.
fn play_generation<'a>(
    timeline: &mut Timeline,
    stored: impl Iterator<Item = (&'a StoredMove, usize)>,
) -> Result<(), ReplayError> {
    let (mut moves, mut numbers) = (PerSide::<Option<Move>>::default(), PerSide::default());
    for (stored, number) in stored {
        let illegal = |reason| ReplayError::Illegal { number, reason };
        if stored.generation < timeline.length() || moves[stored.side].is_some() {
            return Err(illegal(IllegalMove::OutOfOrder));
        }
        let action = recognise(stored, timeline.latest().position()).ok_or(illegal(IllegalMove::WrongPiece))?;
        (moves[stored.side], numbers[stored.side]) = (Some(action), number);
    }
    let refused =
        |(side, refusal)| ReplayError::Illegal { number: numbers[side], reason: IllegalMove::Refused(refusal) };
    timeline.play(moves).map(drop).map_err(refused)
}

/// Finds the move that adds, or purges, exactly the stored cells.
fn recognise(stored: &StoredMove, position: &Position) -> Option<Move> {
    let (base, cells) = (position.base(stored.side), Vec::from_iter(stored.cells.iter().copied().map(Cell::from)));
    if let Some(centre) = stored.centre.map(Cell::from).filter(|_| stored.piece == Card::Purge.name()) {
        let takes_them = || {
            let taken: Vec<_> = position.purged_cells(stored.side, centre).collect();
            taken.len() == cells.len() && taken.iter().all(|cell| cells.contains(cell))
        };
        return (position.arena().board().contains(centre) && takes_them()).then_some(Move::Purge(centre));
    }
    let first = *cells.iter().min().filter(|&&cell| position.arena().board().contains(cell))?;
    let ship = base.offers.iter().map(|offer| offer.ship).filter(|ship| ship.name() == stored.piece);
    let block = (stored.piece == Card::Block.name()).then_some(Move::Block(first));
    let candidates = block.into_iter().chain(ship.flat_map(|ship| base.shots(ship)).map(Move::Fire));
    let fitting =
        candidates.filter(|&action| position.placement(stored.side, action).is_some_and(|it| it.has_cells(&cells)));
    // A symmetrical ship has the same cells for two shots, and only one of their pads may be clear.
    let is_other_way_up = |action| matches!(action, Move::Fire(shot) if shot.flipped != stored.flipped);
    fitting.min_by_key(|&action| (judge(position, stored.side, action).is_err(), is_other_way_up(action)))
}
