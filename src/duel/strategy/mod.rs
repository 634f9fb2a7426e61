//! The AIs. Each is a function of the position and a random stream, so it sees only what a person sees.

mod buyer;
mod decision;
mod master;
mod rookie;
mod search;
mod style;
mod tactician;

pub use decision::Decision;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use futures_lite::future::block_on;

use self::{
    buyer::is_time_to_look,
    style::{Reserve, RowChoice, Style},
};
use super::{
    Position, Side,
    referee::ready_ships,
    reflex::{must_answer_contact, reflex_block},
};
use crate::random::Stream;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    clap::ValueEnum,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    #[strum(message = "Fires now and then, anywhere, without a plan.")]
    Rookie,
    #[strum(message = "Waits for a full pool, and never fires more than half of it.")]
    Hoarder,
    #[strum(message = "Fires along one row, until the core there has fallen.")]
    Driller,
    #[strum(message = "Saves up, and fires three light ships at once.")]
    Volley,
    #[default]
    #[strum(message = "Fires down clear lanes, and never looks ahead.")]
    Classic,
    #[strum(message = "Fires light ships, and keeps two blocks in reserve.")]
    Steady,
    #[strum(message = "Spends all that it has on light ships.")]
    Spender,
    #[strum(message = "Fires middle ships, and keeps two blocks in reserve.")]
    Cruiser,
    #[strum(message = "Spends all that it has on heavy ships, and hardly aims.")]
    Bruiser,
    #[strum(message = "Simulates a handful of shots, and fires the best.")]
    Tactician,
    #[strum(message = "Simulates far more shots, and its blocks too.")]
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
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Strategy> {
        name.parse().ok()
    }

    /// Describes its habit in one line.
    pub fn about(self) -> &'static str {
        self.get_message().unwrap_or_default()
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
            _ if self.will_search(position, side) => block_on(self.search(position, side, rng)),
            _ => reflex_block(position, side, rng).into(),
        }
    }

    /// Decides in a position for which [`Self::will_search`] holds, and yields between rollouts.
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
                Method::Style(Style { reserve: Reserve::Energy(6), volley: 3, ..Style::firing("light", 0) })
            }
            Strategy::Driller => Method::Style(Style { aim: RowChoice::FirstCore, ..Style::firing("light", 2) }),
            Strategy::Volley => Method::Style(Style { volley: 3, ..Style::firing("light", 1) }),
            Strategy::Classic => Method::Style(Style::CLASSIC),
            Strategy::Steady => Method::Style(Style::firing("light", 2)),
            Strategy::Spender => Method::Style(Style { aim: RowChoice::ClearestOf(80), ..Style::firing("light", 0) }),
            Strategy::Cruiser => Method::Style(Style::firing("middle", 2)),
            Strategy::Bruiser => Method::Style(Style { aim: RowChoice::ClearestOf(4), ..Style::firing("heavy", 0) }),
            Strategy::Tactician => Method::Tactician,
            Strategy::Master => Method::Master,
        }
    }
}
