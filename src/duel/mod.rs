//! The duel: its rules, its players, and the record of a match.
//!
//! A [`Position`] is all that a player may see. A [`Duel`] adds the hidden dealer and the cells' colours, and a
//! [`Timeline`] adds the past.

mod arena;
mod chance;
mod dealer;
mod events;
mod field;
mod forecast;
mod limits;
mod matchup;
mod moves;
mod player;
mod position;
mod referee;
mod reflex;
mod replay;
mod rollout;
mod rules;
mod side;
mod story;
mod strategy;
mod timeline;
mod tournament;

pub use arena::Arena;
pub use events::MatchEvent;
pub use field::Field;
pub use forecast::{Consequence, Forecast, Ghost, Incoming, Outlook, Prospect, Threat, incoming, threats};
pub use limits::LONGEST_MATCH;
pub use matchup::Duel;
pub use moves::{Move, Played, Shot};
pub use player::{Player, PlayerTurn, Ruling, play_generation};
pub use position::{Position, Verdict};
pub use referee::{Refusal, judge, may_play, obstacles, pad_is_clear, ready_ships};
pub use reflex::reflex_block;
pub use replay::{Replay, ReplayError, Summary};
pub use rules::{Rules, Ships};
pub use side::{BOARD, PerSide, Side};
pub use story::{Chronicle, Downfall, News, Odds, Reason, Remark, drama, left_sides_chance};
pub use strategy::{Decision, Strategy};
pub use timeline::{Fall, Timeline};
#[cfg(test)]
pub use tournament::play_match;
pub use tournament::{Entrant, Series, Tally};
