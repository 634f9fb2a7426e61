//! The AIs. Each is a function of the position and a random stream, so it sees only what a person sees.

mod classic;
mod decision;
mod master;
mod rookie;
mod search;
mod tactician;

pub use decision::Decision;

use super::{
    Position, Side,
    referee::may_fire,
    reflex::{must_answer_contact, reflex_block},
};
use crate::random::Stream;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Strategy {
    Rookie,
    #[default]
    Classic,
    Tactician,
    Master,
}

impl Strategy {
    pub const ALL: [Strategy; 4] = [Strategy::Rookie, Strategy::Classic, Strategy::Tactician, Strategy::Master];

    pub fn name(self) -> &'static str {
        match self {
            Strategy::Rookie => "rookie",
            Strategy::Classic => "classic",
            Strategy::Tactician => "tactician",
            Strategy::Master => "master",
        }
    }

    pub fn named(name: &str) -> Option<Strategy> {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name)
    }

    pub fn about(self) -> &'static str {
        match self {
            Strategy::Rookie => "Blocks by reflex, and fires anywhere.",
            Strategy::Classic => "Blocks by reflex, and fires down clear lanes.",
            Strategy::Tactician => "Simulates 16 shots, and fires the best.",
            Strategy::Master => "Simulates every shot, and its blocks too.",
        }
    }

    /// Whether deciding in this position takes milliseconds rather than microseconds.
    pub fn will_search(self, position: &Position, side: Side) -> bool {
        match self {
            Strategy::Rookie | Strategy::Classic => false,
            Strategy::Tactician => may_fire(position, side).is_ok(),
            Strategy::Master => may_fire(position, side).is_ok() || must_answer_contact(position, side),
        }
    }

    pub fn decide(self, position: &Position, side: Side, rng: &mut Stream) -> Decision {
        if may_fire(position, side).is_ok() {
            match self {
                Strategy::Rookie => rookie::shot(position, side, rng).into(),
                Strategy::Classic => classic::shot(position, side, rng).into(),
                Strategy::Tactician => tactician::shot(position, side, rng),
                Strategy::Master => master::shot(position, side, rng),
            }
        } else if self == Strategy::Master && must_answer_contact(position, side) {
            master::block(position, side, rng).into()
        } else {
            reflex_block(position, side, rng).into()
        }
    }
}
