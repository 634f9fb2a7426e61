//! A match as an entity, with its seats: what it is made of, how it goes on, and which one is on show.

mod ai;
mod bot;
mod components;
mod instant_replay;
mod orders;
mod pacing;
mod relayed;
pub mod seats;
mod seeds;
mod setup;
pub mod showing;
mod stepping;
mod story;

use bevy::prelude::*;

pub use self::{
    ai::Ai,
    bot::SeatedBot,
    components::{
        Explanation, InstantReplay, Introduction, Match, MatchBegan, MatchBundle, MatchData, MatchDataItem,
        MatchDataReadOnly, OnShow, Phase, Shown,
    },
    orders::Orders,
    pacing::{KnownLulls, ServerClock, SpeedLimit},
    relayed::Relayed,
    seats::{LocalPerson, Seat},
    seeds::Seeds,
    setup::{MatchSetup, PLAYING_SPEED, PlayerKind, WATCHING_SPEED, clock_time},
    showing::{MainMatch, StartsPaused},
    stepping::{Advanced, BeforeGeneration, Happened},
    story::{Achieved, Story},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<seeds::Seeds>().init_resource::<bot::StartedBots>();
    app.add_plugins((showing::plugin, seats::plugin, stepping::plugin, story::plugin, instant_replay::plugin));
}
