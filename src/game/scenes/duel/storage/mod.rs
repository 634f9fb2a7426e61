//! Matches as files: kept in the store, opened from elsewhere, and saved or shared.

pub mod archive;
mod continue_offer;
mod export;
pub mod opening;
mod unfinished;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((archive::plugin, continue_offer::plugin, export::plugin, opening::plugin));
}
