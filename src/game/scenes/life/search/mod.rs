//! Searching a rule for objects, and the card that shows what has been found.

mod card;
mod form;
mod kept;
mod running;
mod tiles;

use bevy::prelude::*;

pub use self::running::{SEARCH, Search};

pub fn plugin(app: &mut App) {
    app.add_plugins((running::plugin, kept::plugin, card::plugin, tiles::plugin));
}
