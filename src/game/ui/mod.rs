//! The look of the game, and the parts of the interface that every scene has.

mod help;
mod menu;
mod notices;
mod painting;
mod screen;
mod settings;
mod theme;
mod timeline;
mod transport;
mod widgets;

use bevy::prelude::*;
pub use egui_phosphor::bold as icon;
#[cfg(test)]
pub use notices::Notices;
pub use painting::{paint_shape, tag};
pub use screen::{Screen, scrolling};
pub use settings::duel_switches;
pub use theme::{bold, icons_font, regular};
pub use timeline::timeline;
pub use widgets::{Themed, Tipped, Widgets, plot, popup};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((notices::plugin, screen::plugin, theme::plugin, transport::plugin));
    app.add_plugins((menu::plugin, help::plugin, settings::plugin));
}
