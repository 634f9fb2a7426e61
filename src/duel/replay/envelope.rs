//! What versions 1 and 2 of the replay share: everything but the rules. These structs are frozen.

use serde::{Deserialize, Serialize};

use super::transcript::{Entry, Transcript};
use crate::{
    duel::{self, Arena, Field, PerSide, arena},
    json::{self, JsonError},
    pieces::Piece,
    text::{clipped, excerpt},
};

const LONGEST_REASON: usize = 1000;

/// No geometry is stored, so all matches have this.
const FIELD: Field = Field {
    core_depth: 8,
    zone_end: 41,
    pad_depths: [42, 52],
    pad_reach: 5,
    launch_depth: 50,
    lane_end: 145,
    firing_rows: [5, 84],
    reef_depths: [56, 77],
};

#[derive(Deserialize)]
pub struct Replay<R> {
    seed: u64,
    players: Players,
    arena: Layout,
    rules: R,
    generations: u32,
    winner: Option<Side>,
    /// A release that does not know it shows the match as undecided.
    forfeit: Option<Forfeit>,
    moves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct Players {
    left: String,
    right: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Forfeit {
    left: Option<String>,
    right: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Left,
    Right,
}

#[derive(Serialize, Deserialize)]
struct Layout {
    name: String,
    about: String,
    core_rows: Vec<i64>,
    cores_to_lose: u32,
    danger_lines: Vec<i64>,
    reef_pairs: [u32; 2],
    /// Only an arena with no reefs may leave this out.
    neutral_cells: Option<Vec<[i64; 2]>>,
}

#[derive(Serialize, Deserialize)]
struct Move {
    generation: u32,
    side: Side,
    piece: String,
    cells: Vec<[i64; 2]>,
}

impl<R> Replay<R> {
    pub fn step_up(self, step_up_rules: fn(R) -> duel::Rules) -> Result<Transcript, JsonError> {
        if self.arena.neutral_cells.is_none() && self.arena.reef_pairs[0] > 0 {
            return Err(JsonError::Missing("arena.neutral_cells".to_owned()));
        }
        let entry = |(stored, number): (Move, _)| Entry {
            number,
            generation: stored.generation,
            side: stored.side.step_up(),
            piece: Piece::named(&stored.piece),
            cells: stored.cells.into_iter().map(Into::into).collect(),
        };
        let Forfeit { left, right } = self.forfeit.unwrap_or_default();
        let plain = |reason: Option<String>| reason.map(|reason| clipped(&reason, LONGEST_REASON));
        Ok(Transcript {
            forfeits: PerSide { left: plain(left), right: plain(right) },
            seed: self.seed,
            players: PerSide { left: excerpt(&self.players.left), right: excerpt(&self.players.right) },
            arena: Arena { layout: self.arena.step_up(), field: FIELD, rules: step_up_rules(self.rules) },
            generations: self.generations,
            winner: self.winner.map(Side::step_up),
            entries: self.moves.into_iter().zip(1..).map(entry).collect(),
        })
    }
}

/// One field or move to a line, so that people can read it.
pub fn write(transcript: &Transcript, version: u64, rules: &impl Serialize) -> String {
    let moves = transcript.entries.iter().map(|entry| format!("\n    {}", json::write(&Move::of(entry))));
    let PerSide { left, right } = transcript.players.clone();
    let fields = [
        ("version", json::write(&version)),
        ("seed", json::write(&transcript.seed)),
        ("players", json::write(&Players { left, right })),
        ("arena", json::write(&Layout::of(&transcript.arena.layout))),
        ("rules", json::write(rules)),
        ("generations", json::write(&transcript.generations)),
        ("winner", json::write(&transcript.winner.map(Side::of))),
    ];
    let PerSide { left, right } = transcript.forfeits.clone();
    let forfeit = (left.is_some() || right.is_some()).then(|| ("forfeit", json::write(&Forfeit { left, right })));
    let moves = ("moves", format!("[{}\n  ]", moves.collect::<Vec<_>>().join(",")));
    let lines = fields.into_iter().chain(forfeit).chain([moves]).map(|(name, value)| format!("  \"{name}\": {value}"));
    format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
}

impl Side {
    fn step_up(self) -> duel::Side {
        match self {
            Side::Left => duel::Side::Left,
            Side::Right => duel::Side::Right,
        }
    }

    fn of(side: duel::Side) -> Self {
        PerSide { left: Side::Left, right: Side::Right }[side]
    }
}

impl Layout {
    fn step_up(self) -> arena::Layout {
        let Self { name, about, core_rows, cores_to_lose, danger_lines, reef_pairs, neutral_cells } = self;
        let neutral_cells = neutral_cells.into_iter().flatten().map(Into::into).collect();
        arena::Layout { name, about, core_rows, cores_to_lose, danger_lines, reef_pairs, neutral_cells }
    }

    fn of(layout: &arena::Layout) -> Self {
        let arena::Layout { name, about, core_rows, cores_to_lose, danger_lines, reef_pairs, neutral_cells } =
            layout.clone();
        let neutral_cells = Some(neutral_cells.into_iter().map(Into::into).collect());
        Self { name, about, core_rows, cores_to_lose, danger_lines, reef_pairs, neutral_cells }
    }
}

impl Move {
    fn of(entry: &Entry) -> Self {
        Self {
            generation: entry.generation,
            side: Side::of(entry.side),
            piece: entry.piece.map(Piece::name).unwrap_or_default().to_owned(),
            cells: entry.cells.iter().map(|&cell| cell.into()).collect(),
        }
    }
}
