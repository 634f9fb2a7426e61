//! The sizes that the window is designed for, in logical pixels.

use bevy::prelude::*;

pub const FIRST_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
pub const SMALLEST: Vec2 = Vec2::new(960.0, 540.0);
