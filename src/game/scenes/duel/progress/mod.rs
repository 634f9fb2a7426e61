//! How a player gets on: the lesson, the ladder, the score of a series, and the lasting record.

pub mod ladder;
pub mod lesson;
pub mod record;
pub mod scores;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((ladder::plugin, lesson::plugin, scores::plugin));
}
