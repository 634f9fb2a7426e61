//! The AIs. Each is a function of the position and a random stream, so it sees only what a person sees.

mod aim;
mod any_ai;
mod buyer;
mod decision;
mod defence;
pub mod design;
mod master;
mod purge;
mod search;
mod tactician;

pub use any_ai::{AnyAi, play_in_slices};
pub use decision::Decision;
use strum::{EnumString, IntoStaticStr, VariantArray};

use futures_lite::future::block_on;

use self::{
    buyer::is_time_to_look,
    design::{Design, built_in},
    purge::{best_purge, is_time_to_weigh_purge},
};
use super::{
    Arena, Card, Move, Position, Side, may_play,
    reflex::{must_answer_contact, reflex_block},
};
use crate::random::Stream;

/// The game's own AIs. Each that does not search has a design of its name in `assets/designs`.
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
    serde::Serialize,
    serde::Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
    Hunter,
    Warden,
    Sweeper,
    Admiral,
    Tactician,
    Master,
}

impl Strategy {
    /// From the weakest to the strongest, by their results against classic in the fleet arena.
    pub const BY_STRENGTH: [Strategy; 15] = {
        use Strategy::*;
        [
            Rookie, Driller, Steady, Volley, Classic, Cruiser, Spender, Warden, Bruiser, Hunter, Sweeper, Hoarder,
            Admiral, Tactician, Master,
        ]
    };

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Strategy> {
        name.parse().ok()
    }

    /// Describes its habit in one line.
    pub fn about(self, arena: &Arena) -> &'static str {
        match self.design(arena.has_fleets()) {
            Some(design) => &design.about,
            None if self == Strategy::Master => "Simulates far more shots, and its blocks too.",
            None => "Simulates a handful of shots, and fires the best.",
        }
    }

    /// Returns its rules, for a side with a fleet or without one. A searcher has none.
    pub fn design(self, has_fleet: bool) -> Option<&'static Design> {
        built_in::design_of(self, has_fleet)
    }

    /// Says what is wrong if a design in `assets` has been refused. The arenas must have loaded.
    pub fn load_error() -> Option<&'static String> {
        built_in::load_error()
    }

    pub fn searches(self) -> bool {
        matches!(self, Strategy::Tactician | Strategy::Master)
    }

    /// Whether its habits are made for an arena with fleets, though it can play in any.
    pub fn is_for_fleets(self) -> bool {
        matches!(self, Strategy::Hunter | Strategy::Warden | Strategy::Sweeper | Strategy::Admiral)
    }

    /// Whether deciding in this position takes milliseconds rather than microseconds.
    pub fn will_search(self, position: &Position, side: Side) -> bool {
        let searches_block = || self == Strategy::Master && must_answer_contact(position, side);
        self.searches()
            && (is_time_to_weigh_purge(position, side)
                || searchers_shield(position, side).is_none() && (is_time_to_look(position, side) || searches_block()))
    }

    pub fn decide(self, position: &Position, side: Side, rng: &mut Stream) -> Decision {
        match self.design(position.rules(side).fleet_size().is_some()) {
            Some(design) => design.answer(position, side, rng).action.into(),
            None if self.will_search(position, side) => block_on(self.search(position, side, rng)),
            None => searchers_shield(position, side).or_else(|| reflex_block(position, side, rng)).into(),
        }
    }

    /// Decides in a position for which [`Self::will_search`] holds, and yields between rollouts.
    pub async fn search(self, position: &Position, side: Side, rng: &mut Stream) -> Decision {
        let is_master = self == Strategy::Master;
        if is_time_to_weigh_purge(position, side) {
            let rounds = if is_master { master::PURGE_ROUNDS } else { tactician::PURGE_ROUNDS };
            return best_purge(position, side, rounds, rng).await.or_else(|| reflex_block(position, side, rng)).into();
        }
        match (is_master, is_time_to_look(position, side)) {
            (true, true) => master::shot(position, side, rng).await,
            (true, false) => master::block(position, side, rng).await.into(),
            (false, _) => tactician::shot(position, side, rng).await,
        }
    }
}

/// A shield costs one block and saves several, so where blocks have a stock of their own it needs no search.
fn searchers_shield(position: &Position, side: Side) -> Option<Move> {
    position.rules(side).blocks.and(may_play(position, side, Card::Block).ok())?;
    defence::shield(position, defence::dangers(position, side))
}
