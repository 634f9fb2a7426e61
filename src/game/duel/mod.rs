//! The duel, both as a scene and behind the main menu.

mod bout;
mod commands;
mod controls;
mod export;
mod flashes;
mod foresight;
mod hud;
mod lesson;
mod marks;
mod orders;
mod paint;
mod players;
mod recent;
mod result;
mod scenery;
mod scores;
mod scrubber;
mod setup;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_computed_state::<bout::DuelOnShow>();
    app.add_plugins((commands::plugin, players::plugin, controls::plugin, foresight::plugin, lesson::plugin));
    app.add_plugins((scores::plugin, recent::plugin, export::plugin));
    app.add_plugins((paint::plugin, scenery::plugin, flashes::plugin, marks::plugin));
    app.add_plugins((hud::plugin, scrubber::plugin, result::plugin, setup::plugin));
}
