//! What every panel and card is made of.

pub mod icons;
pub mod layouts;
pub mod painting;
pub mod pen;
pub mod picture_tiles;
pub mod screen;
pub mod screen_size;
pub mod spoken;
pub mod stars;
pub mod theme;
pub mod thumbnails;
pub mod timeline;
pub mod tooltips;
pub mod widgets;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((screen::plugin, spoken::plugin, theme::plugin));
}
