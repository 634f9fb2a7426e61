//! The parts of the interface that every scene has: the menus, the help, the settings, the bar and the notices.

mod help;
pub mod menu;
pub mod notices;
pub mod settings;
mod transport;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((menu::plugin, help::plugin, settings::plugin, transport::plugin, notices::plugin));
}
