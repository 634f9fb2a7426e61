//! How a player gets on: the lesson, the ladder, the score of a series, and the lasting record.

mod ladder;
pub mod lesson;
mod record;
mod scores;

use bevy::prelude::*;

pub use self::{
    ladder::{LADDER, Rung},
    lesson::{Lesson, ShownLesson, Step},
    record::{Record, Results, Victory},
    scores::Score,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((ladder::plugin, lesson::plugin, scores::plugin));
}
