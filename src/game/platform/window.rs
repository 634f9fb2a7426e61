//! The smallest size that the window is designed for, in logical pixels.

use bevy::prelude::*;

pub const SMALLEST: Vec2 = Vec2::new(960.0, 540.0);
