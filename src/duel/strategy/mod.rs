//! The AIs. Each is a function of the position and a random stream, so it sees only what a person sees.

mod aim;
mod buyer;
mod decision;
mod defence;
mod master;
mod purge;
mod rookie;
mod search;
mod style;
mod tactician;

pub use decision::Decision;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use futures_lite::future::block_on;

use self::{
    aim::RowChoice,
    buyer::is_time_to_look,
    defence::Defence,
    purge::{best_purge, is_time_to_weigh_purge},
    style::{Reserve, ShipChoice, Style},
};
use super::{
    Arena, Move, Position, Side,
    referee::ready_ships,
    reflex::{must_answer_contact, reflex_block},
};
use crate::random::Stream;

/// A variant's `message` is its habit, and its `detailed_message` is that where it has a fleet, if that differs.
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
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    #[strum(message = "Fires now and then, anywhere, without a plan.")]
    Rookie,
    #[strum(message = "Waits for a full pool, and never fires more than half of it.")]
    #[strum(detailed_message = "Keeps energy back to meet ships, and purges.")]
    Hoarder,
    #[strum(message = "Fires along one row, until the core there has fallen.")]
    #[strum(detailed_message = "Fires at the topmost core that it has a clear shot at.")]
    Driller,
    #[strum(message = "Saves up, and fires three light ships at once.")]
    #[strum(detailed_message = "Saves up, and fires several ships at once.")]
    Volley,
    #[default]
    #[strum(message = "Fires down clear lanes, and never looks ahead.")]
    Classic,
    #[strum(message = "Fires light ships, and keeps two blocks in reserve.")]
    #[strum(detailed_message = "Fires nothing but light ships.")]
    Steady,
    #[strum(message = "Spends all that it has on light ships.")]
    #[strum(detailed_message = "Fires its cheapest ship at once, and puts down shields.")]
    Spender,
    #[strum(message = "Fires middle ships, and keeps two blocks in reserve.")]
    #[strum(detailed_message = "Drains the enemy's blocks, and then sends a finisher.")]
    Cruiser,
    #[strum(message = "Spends all that it has on heavy ships, and hardly aims.")]
    #[strum(detailed_message = "Saves for its dearest ship, hardly aims, and purges.")]
    Bruiser,
    #[strum(message = "Meets each dangerous ship head on, with a light one.")]
    Hunter,
    #[strum(message = "Puts down the shield of each dangerous ship.")]
    Warden,
    #[strum(message = "Purges whatever comes near a core, where it has purges.")]
    Sweeper,
    #[strum(message = "Uses every defence, and drains the enemy's blocks before it strikes.")]
    Admiral,
    #[strum(message = "Simulates a handful of shots, and fires the best.")]
    Tactician,
    #[strum(message = "Simulates far more shots, and its blocks too.")]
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
        if arena.has_fleets() { self.get_detailed_message() } else { self.get_message() }.unwrap_or_default()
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
        match self.style(position.rules(side).fleet_size().is_some()) {
            Some(style) => style.decide(position, side, rng).into(),
            None if self.will_search(position, side) => block_on(self.search(position, side, rng)),
            None if self.searches() => {
                searchers_shield(position, side).or_else(|| reflex_block(position, side, rng)).into()
            }
            None if ready_ships(position, side).next().is_some() => rookie::shot(position, side, rng).into(),
            None => reflex_block(position, side, rng).into(),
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

    /// Rookie and the searchers have none.
    fn style(self, has_fleet: bool) -> Option<Style> {
        let (classic, none) = (Style::CLASSIC, Defence::NONE);
        Some(match (self, has_fleet) {
            (Strategy::Rookie | Strategy::Tactician | Strategy::Master, _) => return None,
            (Strategy::Classic, _) => classic,
            (Strategy::Steady, _) => Style::firing("light", 2),
            (Strategy::Hoarder, false) => Style { reserve: Reserve::Energy(6), volley: 3, ..Style::firing("light", 0) },
            (Strategy::Hoarder, true) => {
                Style { reserve: Reserve::Energy(6), ..Style::defending(Defence { shields: false, ..Defence::ALL }) }
            }
            (Strategy::Driller, false) => Style { aim: RowChoice::FirstCore, ..Style::firing("light", 2) },
            (Strategy::Driller, true) => Style { aim: RowChoice::FirstCore, ..classic },
            (Strategy::Volley, false) => Style { volley: 3, ..Style::firing("light", 1) },
            (Strategy::Volley, true) => Style { volley: 3, ..classic },
            (Strategy::Spender, false) => Style { aim: RowChoice::ClearestOf(80), ..Style::firing("light", 0) },
            (Strategy::Spender, true) => {
                Style { ship: ShipChoice::Cheapest, ..Style::defending(Defence { shields: true, ..none }) }
            }
            (Strategy::Cruiser, false) => Style::firing("middle", 2),
            (Strategy::Cruiser, true) => {
                Style { ship: ShipChoice::DrainThenFinish, aim: RowChoice::ClearestCore, ..classic }
            }
            (Strategy::Bruiser, false) => Style { aim: RowChoice::ClearestOf(4), ..Style::firing("heavy", 0) },
            (Strategy::Bruiser, true) => Style {
                ship: ShipChoice::Dearest,
                aim: RowChoice::ClearestOf(4),
                ..Style::defending(Defence { purges: true, ..none })
            },
            (Strategy::Hunter, _) => Style::defending(Defence { meets: true, ..none }),
            (Strategy::Warden, _) => Style::defending(Defence { shields: true, ..none }),
            (Strategy::Sweeper, _) => Style::defending(Defence { purges: true, ..none }),
            (Strategy::Admiral, _) => Style {
                ship: ShipChoice::DrainThenFinish,
                volley: 3,
                aim: RowChoice::ClearestCore,
                ..Style::defending(Defence::ALL)
            },
        })
    }
}

/// A shield costs one block and saves several, so where blocks have a stock of their own it needs no search.
fn searchers_shield(position: &Position, side: Side) -> Option<Move> {
    position.rules(side).blocks.and_then(|_| Defence::ALL.shield(position, side))
}
