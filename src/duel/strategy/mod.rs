//! The AIs. Each is a function of the position and a random stream, so it sees only what a person sees.

mod buyer;
mod decision;
mod master;
mod rookie;
mod search;
mod style;
mod tactician;

pub use decision::Decision;

use self::style::{Aim, Reserve, Style};
use super::{
    Position, Side,
    referee::ready_ships,
    reflex::{must_answer_contact, reflex_block},
};
use crate::{pause, pieces::Piece, random::Stream};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Strategy {
    Rookie,
    Hoarder,
    Driller,
    Volley,
    #[default]
    Classic,
    Steady,
    Spender,
    Cruiser,
    Bruiser,
    Tactician,
    Master,
}

/// How a strategy chooses its shots.
enum Method {
    Rookie,
    Style(Style),
    Tactician,
    Master,
}

impl Strategy {
    pub const ALL: [Strategy; 11] = [
        Strategy::Rookie,
        Strategy::Hoarder,
        Strategy::Driller,
        Strategy::Volley,
        Strategy::Classic,
        Strategy::Steady,
        Strategy::Spender,
        Strategy::Cruiser,
        Strategy::Bruiser,
        Strategy::Tactician,
        Strategy::Master,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Strategy::Rookie => "rookie",
            Strategy::Hoarder => "hoarder",
            Strategy::Driller => "driller",
            Strategy::Volley => "volley",
            Strategy::Classic => "classic",
            Strategy::Steady => "steady",
            Strategy::Spender => "spender",
            Strategy::Cruiser => "cruiser",
            Strategy::Bruiser => "bruiser",
            Strategy::Tactician => "tactician",
            Strategy::Master => "master",
        }
    }

    pub fn named(name: &str) -> Option<Strategy> {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name)
    }

    /// Its habit, in a line.
    pub fn about(self) -> &'static str {
        match self {
            Strategy::Rookie => "Fires now and then, anywhere, without a plan.",
            Strategy::Hoarder => "Waits for a full pool, and never fires more than half of it.",
            Strategy::Driller => "Fires along one row, until the core there has fallen.",
            Strategy::Volley => "Saves up, and fires three light ships at once.",
            Strategy::Classic => "Fires down clear lanes, and never looks ahead.",
            Strategy::Steady => "Fires light ships, and keeps two blocks in reserve.",
            Strategy::Spender => "Spends all that it has on light ships.",
            Strategy::Cruiser => "Fires middle ships, and keeps two blocks in reserve.",
            Strategy::Bruiser => "Spends all that it has on heavy ships, and hardly aims.",
            Strategy::Tactician => "Simulates a handful of shots, and fires the best.",
            Strategy::Master => "Simulates far more shots, and its blocks too.",
        }
    }

    pub fn searches(self) -> bool {
        matches!(self.method(), Method::Tactician | Method::Master)
    }

    /// Whether deciding in this position takes milliseconds rather than microseconds.
    pub fn will_search(self, position: &Position, side: Side) -> bool {
        match self.method() {
            Method::Rookie | Method::Style(_) => false,
            Method::Tactician => is_time_to_look(position, side),
            Method::Master => is_time_to_look(position, side) || must_answer_contact(position, side),
        }
    }

    pub fn decide(self, position: &Position, side: Side, rng: &mut Stream) -> Decision {
        let may_fire = ready_ships(position, side).next().is_some();
        match self.method() {
            Method::Rookie if may_fire => rookie::shot(position, side, rng).into(),
            Method::Style(style) if may_fire => style.shot(position, side, rng).into(),
            _ if self.will_search(position, side) => pause::finish(self.search(position, side, rng)),
            _ => reflex_block(position, side, rng).into(),
        }
    }

    /// The same with pauses, for a position in which it will search.
    pub async fn search(self, position: &Position, side: Side, rng: &mut Stream) -> Decision {
        match self.method() {
            Method::Master if is_time_to_look(position, side) => master::shot(position, side, rng).await,
            Method::Master => master::block(position, side, rng).await.into(),
            _ => tactician::shot(position, side, rng).await,
        }
    }

    fn method(self) -> Method {
        match self {
            Strategy::Rookie => Method::Rookie,
            Strategy::Hoarder => {
                Method::Style(Style { reserve: Reserve::Energy(6), volley: 3, ..Style::firing(Piece::LIGHT, 0) })
            }
            Strategy::Driller => Method::Style(Style { aim: Aim::FirstCore, ..Style::firing(Piece::LIGHT, 2) }),
            Strategy::Volley => Method::Style(Style { volley: 3, ..Style::firing(Piece::LIGHT, 1) }),
            Strategy::Classic => Method::Style(Style::CLASSIC),
            Strategy::Steady => Method::Style(Style::firing(Piece::LIGHT, 2)),
            Strategy::Spender => Method::Style(Style { aim: Aim::ClearestOf(80), ..Style::firing(Piece::LIGHT, 0) }),
            Strategy::Cruiser => Method::Style(Style::firing(Piece::MIDDLE, 2)),
            Strategy::Bruiser => Method::Style(Style { aim: Aim::ClearestOf(4), ..Style::firing(Piece::HEAVY, 0) }),
            Strategy::Tactician => Method::Tactician,
            Strategy::Master => Method::Master,
        }
    }
}

/// Whether a searching AI weighs its shots in this generation.
fn is_time_to_look(position: &Position, side: Side) -> bool {
    if position.rules().has_energy() {
        buyer::is_time_to_look(position, side)
    } else {
        ready_ships(position, side).next().is_some()
    }
}
