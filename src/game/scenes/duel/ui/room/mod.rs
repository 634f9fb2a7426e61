//! The cards and panels of a room.

mod bracket;
pub mod controls;
pub mod during_match;
mod entry;
mod invitation;
mod lobby;
mod members;
mod prospects;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((entry::plugin, lobby::plugin));
}
