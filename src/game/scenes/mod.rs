//! The scenes. None imports another, and each is a folder and a line here.

pub mod ant;
pub mod duel;
pub mod life;
pub mod traffic;

use bevy::prelude::*;

use super::shell::scene::{Scene, add_scene};

/// In the menus' order.
pub const SCENES: [Scene; 4] = [duel::DUEL, life::LIFE, ant::ANT, traffic::TRAFFIC];

pub fn plugin(app: &mut App) {
    SCENES.into_iter().for_each(|scene| add_scene(app, scene));
}
