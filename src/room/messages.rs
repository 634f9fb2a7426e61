//! All that a client and the server say to each other, as one JSON value in each WebSocket message.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Code, Kind, MatchId, MemberId, Name, Outcome, RoomState, Secret, room_arenas};
use crate::{
    duel::{Arena, DuelState, Move, PerSide, Shot, Side, Strategy, design::Design},
    json,
    text::excerpt,
};

/// Raise this with any change to the messages, or to the rules by which a match is played.
const PROTOCOL: u32 = 1;
/// In bytes.
pub const LONGEST_REQUEST: usize = 4096;

/// Each client plays the moves out for itself, so it must have the very arenas and ships that the server has.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut content = flate2::Crc::new();
    for arena in room_arenas() {
        let ships: Vec<_> = arena.ships().into_iter().map(|ship| ship.spec()).collect();
        content.update(json::write(&(arena.spec(), ships)).as_bytes());
    }
    format!("{}-{PROTOCOL}-{:08x}", env!("CARGO_PKG_VERSION"), content.sum())
});

/// A client's first message. Every release must keep its `version`, and [`Update::Closed`], as they are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: String,
    pub entry: Entry,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Open { guest: Guest, is_tournament: bool },
    Join(Guest),
    Return { secret: Secret, run: u32 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guest {
    pub name: Name,
    pub kind: Kind,
    /// Whether it takes a seat, if one is free.
    pub plays: bool,
    /// What the server plays for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub design: Option<Box<Design>>,
}

/// Any later message from a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Answers an [`Update::Beat`].
    Echo(u32),
    /// Asks for a match's events from this number on, in place of any other match's.
    Follow {
        id: MatchId,
        from: usize,
    },
    /// `number` must be higher than any before it, and `seen` is the latest generation that the client has.
    Order {
        id: MatchId,
        number: u32,
        seen: u32,
        order: Order,
    },
    Play(bool),
    Ready(bool),
    Fleet(Vec<String>),
    Reflexes(bool),
    /// Has the server play a design in the sender's next matches, or stop that.
    Design(Option<Box<Design>>),
    /// Begins a time-out, or ends the sender's own.
    TimeOut,
    Resign,
    React(Reaction),
    Leave,
    // Only the host may ask for the rest.
    Arena(String),
    AddAi(Strategy),
    Remove(MemberId),
    Start,
}

/// Replaces one of a side's two standing orders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Arm(Option<Shot>),
    Place(Option<Move>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    #[strum(to_string = "Good luck!")]
    GoodLuck,
    #[strum(to_string = "Nice shot!")]
    NiceShot,
    #[strum(to_string = "That was close!")]
    Close,
    #[strum(to_string = "Oops!")]
    Oops,
    #[strum(to_string = "Good game!")]
    GoodGame,
}

/// A message from the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Update {
    Welcome(Welcome),
    /// A number to echo, which shows that the client still reads.
    Beat(u32),
    Room(RoomState),
    Progress(Progress),
    Reaction(MemberId, Reaction),
    /// An order will not be carried out, for this reason.
    Dropped(Move, String),
    /// Any other request was not granted.
    Refused(String),
    /// The last message, after which the client must not come back by itself.
    Closed(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub code: Code,
    pub you: MemberId,
    pub secret: Secret,
    /// It differs at each start of the server.
    pub run: u32,
    pub last_order: u32,
}

/// What has happened in a match since the last such message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub id: MatchId,
    /// The number of the first of the events. A match's count from 0.
    pub first: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    pub status: Status,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Began(Box<Terms>),
    Moved(u32, Side, Move),
    Ended(Outcome),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub arena: String,
    pub seed: u64,
    /// A side with no fleet of its own has one drawn by the seed.
    pub fleets: PerSide<Option<Vec<String>>>,
    /// The depths of a side's danger lines, if its design moves them.
    pub lines: PerSide<Vec<i64>>,
    /// As a replay names them.
    pub players: PerSide<String>,
    pub members: PerSide<MemberId>,
    /// In generations a second.
    pub speed: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The generations that have been played. No earlier one has a move still to be told.
    pub generation: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<Hold>,
    pub time_outs: PerSide<u8>,
}

/// Why a match stands still, with the seconds that are left of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Countdown(u32),
    TimeOut(Side, u32),
    Away(Side, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Forfeit {
    #[strum(to_string = "away for too long")]
    Away,
    #[strum(to_string = "gave up the match")]
    Resigned,
    #[strum(to_string = "no longer in the room")]
    Left,
}

impl Order {
    pub fn action(self) -> Option<Move> {
        match self {
            Order::Arm(shot) => shot.map(Move::Fire),
            Order::Place(action) => action,
        }
    }
}

impl Terms {
    pub fn opening(&self) -> Result<DuelState, String> {
        let arena = room_arenas().find(|arena| arena.name() == self.arena).ok_or("no room has that arena")?;
        let bring = |arena: Arena, side| {
            let arena = arena.with_lines(side, &self.lines[side])?;
            self.fleets[side].clone().map_or(Ok(arena.clone()), |ships| arena.with_fleet(side, ships))
        };
        Ok(DuelState::new(Side::BOTH.into_iter().try_fold(arena.clone(), bring)?.dealt(self.seed), self.seed))
    }
}

pub fn read_hello(text: &str) -> Result<Entry, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: serde_json::Value,
    }
    let Versioned { version } = read(text)?;
    if version != **VERSION {
        let (ours, theirs) = (&*VERSION, excerpt(version.to_string().trim_matches('"')));
        return Err(format!(
            "the server has version {ours} of the game, and you have {theirs}. Open the server's address in a \
             browser, or reload the page"
        ));
    }
    read(text).map(|Hello { entry, .. }| entry)
}

pub fn read_request(text: &str) -> Result<Request, String> {
    read(text)
}

fn read<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    json::read(text).map_err(|cause| format!("the server could not read a message: {cause}"))
}
