//! A match as an entity, with its seats: what it is made of, how it goes on, and which one is on show.

pub mod ai;
pub mod bot;
pub mod components;
pub mod orders;
pub mod seats;
pub mod seeds;
pub mod setup;
pub mod showing;
pub mod stepping;
pub mod story;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<seeds::Seeds>().init_resource::<bot::StartedBots>();
    app.add_plugins((showing::plugin, seats::plugin, stepping::plugin, story::plugin));
}
