//! The parts of the interface that every scene has: the menus, the help, the settings, the bar and the notices.

mod game_menu;
mod help;
mod large_button;
pub mod main_menu;
pub mod notices;
pub mod settings;
mod speed_sign;
pub mod today;
pub mod tools;
pub mod transport;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((main_menu::plugin, today::plugin, game_menu::plugin, help::plugin, settings::plugin));
    app.add_plugins((tools::plugin, transport::plugin, speed_sign::plugin, notices::plugin));
}
