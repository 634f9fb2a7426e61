//! The state of a person at this keyboard: the piece in hand, the hold, and what is forecast.

mod absence;
mod aids;
pub mod forecasts;
mod hand;
pub mod hold;
mod keys;
mod latest;

use bevy::prelude::*;

pub use self::{
    aids::Aids,
    forecasts::{Forecasts, Foresight},
    hand::{Complaint, Grip, PlayerHand, PointerOwner},
    hold::{Hold, HoldNow},
    keys::{Control, Keys, PLAYERS_KEYS, Pressed},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((absence::plugin, aids::plugin, hand::plugin, hold::plugin, forecasts::plugin));
}
