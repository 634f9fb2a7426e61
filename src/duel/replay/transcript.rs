//! What a replay of any version claims, and the check of it by playing it again.

use std::{iter::Peekable, slice};

use crate::{
    duel::{Arena, BOARD, Duel, Move, PerSide, Played, Position, Refusal, Side, Timeline, Verdict},
    json::JsonError,
    life::Cell,
    pieces::Piece,
};

pub const MAX_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the replay is over the size limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it is damaged, or is not a replay: {0}")]
    Damaged(JsonError),
    #[error("the replay is version {0}, which this Beaconfall does not know; a newer release may open it")]
    Version(u64),
    #[error("the replay's arena is damaged: {0}")]
    Arena(String),
    #[error("move {number} of the replay is illegal: {reason}")]
    Illegal { number: usize, reason: Offence },
    #[error("the replay is damaged: its moves do not lead to the result that it states")]
    WrongResult,
}

impl From<JsonError> for ReplayError {
    fn from(error: JsonError) -> Self {
        if let JsonError::Version(version) = error {
            ReplayError::Version(version)
        } else {
            ReplayError::Damaged(error)
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Offence {
    #[error("it is out of order, or a second move in one generation")]
    OutOfOrder,
    #[error("its cells are not a block, nor a ship on its pad")]
    WrongPiece,
    #[error(transparent)]
    Refused(Refusal),
}

pub struct Transcript {
    pub seed: u64,
    pub players: PerSide<String>,
    pub arena: Arena,
    pub generations: u32,
    /// By play. A forfeit comes after that.
    pub winner: Option<Side>,
    pub forfeits: PerSide<Option<String>>,
    pub entries: Vec<Entry>,
}

/// One move.
pub struct Entry {
    /// From 1.
    pub number: usize,
    pub generation: u32,
    pub side: Side,
    /// `None` if the catalogue has no piece of the stored name.
    pub piece: Option<Piece>,
    pub cells: Vec<Cell>,
}

impl Transcript {
    pub fn of(players: &PerSide<String>, timeline: &Timeline) -> Self {
        let entry = |(played, number): (&Played, _)| Entry {
            number,
            generation: played.generation,
            side: played.side,
            piece: Some(played.placement.piece),
            cells: played.cells().collect(),
        };
        Self {
            seed: timeline.latest().seed(),
            players: players.clone(),
            arena: timeline.latest().position().arena().clone(),
            generations: timeline.length(),
            winner: timeline.verdict().filter(|_| !timeline.is_forfeited()).and_then(Verdict::winner),
            forfeits: timeline.forfeits().clone(),
            entries: timeline.moves().iter().zip(1..).map(entry).collect(),
        }
    }

    pub fn play(&self) -> Result<Timeline, ReplayError> {
        let mut timeline = Timeline::new(Duel::new(self.arena.clone(), self.seed));
        let mut entries = self.entries.iter().peekable();
        while timeline.length() < self.generations && timeline.verdict().is_none() {
            play_generation(&mut timeline, &mut entries)?;
        }
        let result = (timeline.length(), timeline.verdict().and_then(Verdict::winner));
        timeline.forfeit(self.forfeits.clone());
        if entries.next().is_some()
            || result != (self.generations, self.winner)
            || *timeline.forfeits() != self.forfeits
        {
            return Err(ReplayError::WrongResult);
        }
        Ok(timeline)
    }
}

/// Takes the entries of the next generation, and plays them.
fn play_generation(timeline: &mut Timeline, entries: &mut Peekable<slice::Iter<Entry>>) -> Result<(), ReplayError> {
    let (mut moves, mut numbers) = (PerSide::<Option<Move>>::default(), PerSide::default());
    while let Some(entry) = entries.next_if(|entry| entry.generation <= timeline.length()) {
        let illegal = |reason| ReplayError::Illegal { number: entry.number, reason };
        if entry.generation < timeline.length() || moves[entry.side].is_some() {
            return Err(illegal(Offence::OutOfOrder));
        }
        let action = entry.recognise(timeline.latest().position()).ok_or(illegal(Offence::WrongPiece))?;
        (moves[entry.side], numbers[entry.side]) = (Some(action), entry.number);
    }
    match timeline.play(moves) {
        Ok(_) => Ok(()),
        Err((side, refusal)) => Err(ReplayError::Illegal { number: numbers[side], reason: Offence::Refused(refusal) }),
    }
}

impl Entry {
    /// The move that adds just these cells.
    fn recognise(&self, position: &Position) -> Option<Move> {
        let piece = self.piece?;
        let first = *self.cells.iter().min().filter(|&&cell| BOARD.contains(cell))?;
        let shots = position.field().shots(piece).filter(|shot| shot.row.abs_diff(first.y) <= 3).map(Move::Fire);
        let shots = shots.filter(|_| piece != Piece::BLOCK);
        std::iter::once(Move::Block(first)).chain(shots).find(|&action| {
            let placement = position.placement(self.side, action);
            placement.piece == piece && placement.has_cells(&self.cells)
        })
    }
}
