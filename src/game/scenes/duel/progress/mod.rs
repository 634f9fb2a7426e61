//! How a player gets on: the lesson, the campaign, the daily duel, their fleet, their picks, a series, and the record.

mod advice;
mod campaign;
mod fleet;
pub mod lesson;
mod picks;
mod record;
mod rewards;
mod scores;
mod steps;
mod wins;

use bevy::prelude::*;

pub use self::{
    advice::{DAILY_DUEL, PlayDaily},
    campaign::Campaign,
    fleet::{FleetChoice, OwnFleet},
    lesson::{Lesson, ShownLesson, Stage},
    picks::Picks,
    record::{OLD_LADDER, Record, Results, Victory},
    rewards::{Hints, MissionRewards},
    scores::Score,
    steps::Step,
    wins::Wins,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((advice::plugin, fleet::plugin, picks::plugin, rewards::plugin, scores::plugin, wins::plugin));
}
