//! Which of the three layouts a screen gets, and at what scale.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::game::platform::window::SMALLEST;

/// The least side of a control on a small screen, and the least size of its text, in points.
pub const FINGER: f32 = 44.0;
pub const SMALLEST_TEXT: f32 = 12.0;

/// The window size at which one point is one logical pixel. Other large sizes scale the whole interface.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The scale at which text stops shrinking with a large window, and the layout tightens instead.
const SMALLEST_SCALE: f32 = 0.9;
/// A screen is upright, however large, if its height is this many times its width. Half of a monitor is not.
const TABLET_SHAPE: f32 = 1.25;
/// A small screen whose shorter side is longer than this is scaled up, so that a tablet looks like a large phone.
const LARGEST_PHONE: f32 = 600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScreenSize {
    #[default]
    Large,
    Upright,
    Sideways,
}

impl ScreenSize {
    pub fn of(pixels: Vec2) -> Self {
        match pixels.cmpge(SMALLEST).all() && pixels.y < TABLET_SHAPE * pixels.x {
            true => Self::Large,
            false if pixels.y > pixels.x => Self::Upright,
            false => Self::Sideways,
        }
    }

    /// Returns the pixels in a point. `factor` is the user's setting, which is followed as far as there is room.
    pub fn scale(self, pixels: Vec2, factor: f32) -> f32 {
        let small = (pixels.min_element() / LARGEST_PHONE).max(1.0);
        let (usual, least_room) = match self {
            Self::Large => ((pixels / DESIGN_SIZE).min_element().max(SMALLEST_SCALE), SMALLEST),
            Self::Upright => (small, Vec2::new(360.0, 520.0)),
            Self::Sideways => (small, Vec2::new(640.0, 300.0)),
        };
        let scale = (usual * factor).min((pixels / least_room).min_element());
        // Round to twentieths, because each new scale draws every glyph again.
        ((scale * 20.0 + 0.01).floor() / 20.0).max(0.25)
    }
}

pub trait OnScreen {
    fn screen_size(&self) -> ScreenSize;

    fn is_small(&self) -> bool {
        self.screen_size() != ScreenSize::Large
    }

    fn is_upright(&self) -> bool {
        self.screen_size() == ScreenSize::Upright
    }

    /// Returns a control's width or height, which on a small screen is at least a finger's.
    fn target(&self, points: f32) -> f32 {
        if self.is_small() { points.max(FINGER) } else { points }
    }
}

impl OnScreen for egui::Context {
    fn screen_size(&self) -> ScreenSize {
        self.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }
}
