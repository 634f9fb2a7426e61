//! The duel: its rules, its players, and the record of a match.
//!
//! A [`Position`] is all that a player may see. A [`DuelState`] adds the hidden dealer and the cells' colours, and a
//! [`Timeline`] adds the past.

mod arena;
mod chance;
mod dealer;
mod events;
#[cfg(test)]
mod fleet_tests;
mod flights;
mod forecast;
mod machine_health;
mod moves;
mod orders;
mod player;
mod position;
mod referee;
mod reflex;
mod replay;
mod rollout;
mod side;
mod state;
mod story;
mod strategy;
mod supplies;
mod tide;
mod timeline;
mod tournament;

#[cfg(test)]
pub use arena::tests::{canyon, ready_arsenal};
pub use arena::{
    Arena, Base, BaseSpec, Currency, Ending, LONGEST_MATCH, MOST_CARDS, Machine, Ships, StockRules, SupplyRules,
    Terrain,
};
pub use events::MatchEvent;
pub use flights::Flight;
pub use forecast::{Consequence, Forecast, Ghost, Outlook, Prospect, Threat, threats};
pub use moves::{Card, Move, Played, Shot};
pub use orders::StandingOrders;
pub use player::{Player, PlayerTurn, Ruling, play_from, play_generation};
pub use position::{Position, Verdict};
pub use referee::{Refusal, judge, may_play, obstacles, pad_is_clear, ready_ships};
pub use reflex::{must_answer_contact, reflex_block};
pub use replay::{Replay, ReplayError, Summary};
pub use side::{PerSide, Side};
pub use state::DuelState;
pub use story::{Chronicle, Deed, Downfall, Feat, News, Odds, REMARK_TIME, Reason, Remark, drama, left_sides_chance};
pub use strategy::{AnyAi, Decision, Strategy, design, play_in_slices};
pub use timeline::{Fall, Timeline};
#[cfg(test)]
pub use tournament::play_match;
pub use tournament::{Entrant, Series, Tally};
