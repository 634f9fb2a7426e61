//! The state of a person at this keyboard: the piece in hand, the hold, and what is forecast.

pub mod aids;
pub mod forecasts;
pub mod hand;
pub mod hold;
pub mod keys;
mod latest;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((aids::plugin, hand::plugin, hold::plugin, forecasts::plugin));
}
