//! The look of the game, and the parts of the interface that every scene has.

pub mod help;
pub mod menu;
pub mod notices;
pub mod painting;
pub mod screen;
pub mod settings;
pub mod theme;
pub mod timeline;
pub mod tooltips;
mod transport;
pub mod widgets;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((notices::plugin, screen::plugin, theme::plugin, transport::plugin));
    app.add_plugins((menu::plugin, help::plugin, settings::plugin));
}
