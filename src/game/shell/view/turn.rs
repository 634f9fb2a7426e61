//! A quarter turn of the board, with which a wide board fills an upright screen.

use std::f32::consts::FRAC_PI_2;

use bevy::math::Quat;
use bevy_egui::egui::{Align, Align2, Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    #[default]
    None,
    /// The board's left edge is at the foot of the screen.
    LeftDown,
    RightDown,
}

impl Turn {
    /// Takes a direction on the board to the screen. Both have y down.
    pub fn apply(self, way: Vec2) -> Vec2 {
        match self {
            Turn::None => way,
            Turn::LeftDown => vec2(way.y, -way.x),
            Turn::RightDown => vec2(-way.y, way.x),
        }
    }

    /// Takes a direction on the screen to the board.
    pub fn undo(self, way: Vec2) -> Vec2 {
        if self == Turn::None { way } else { -self.apply(way) }
    }

    /// Takes a side or a corner of something on the board to the screen.
    pub fn apply_to_anchor(self, anchor: Align2) -> Align2 {
        let way = self.apply(anchor.to_sign());
        Align2([way.x, way.y].map(|sign| [Align::Min, Align::Center, Align::Max][(sign + 1.0) as usize]))
    }

    /// The camera turns the other way from the picture.
    pub(super) fn of_camera(self) -> Quat {
        match self {
            Turn::None => Quat::IDENTITY,
            Turn::LeftDown => Quat::from_rotation_z(-FRAC_PI_2),
            Turn::RightDown => Quat::from_rotation_z(FRAC_PI_2),
        }
    }
}
