//! The scenes. No folder imports another, and each scene is named once here.

pub mod ant;
pub mod duel;
pub mod life;
pub mod puzzles;
pub mod traffic;

use bevy::prelude::*;

use super::shell::scene::{Scene, add_scene};

/// In the menus' order.
pub const SCENES: [Scene; 8] = [
    duel::DUEL,
    duel::designer::DESIGNER,
    puzzles::PUZZLES,
    life::LIFE,
    ant::ANT,
    traffic::TRAFFIC,
    puzzles::EDITOR,
    duel::editor::ARENA_EDITOR,
];

pub fn plugin(app: &mut App) {
    SCENES.into_iter().for_each(|scene| add_scene(app, scene));
}
