//! How a player gets on: the lesson, the ladder, their fleet, their picks, the score of a series, and the record.

mod fleet;
mod ladder;
pub mod lesson;
mod picks;
mod record;
mod scores;
mod steps;

use bevy::prelude::*;

pub use self::{
    fleet::{FleetChoice, OwnFleet},
    ladder::{LADDER, Rung},
    lesson::{Lesson, ShownLesson, Stage},
    picks::Picks,
    record::{Record, Results, Victory},
    scores::Score,
    steps::Step,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((fleet::plugin, ladder::plugin, picks::plugin, scores::plugin));
}
