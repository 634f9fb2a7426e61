//! Every colour in the game, apart from the ant's.

use bevy::color::Color;
use bevy_egui::egui::{Color32, Rgba, ecolor::gamma_u8_from_linear_f32};
use serde::{Deserialize, Serialize};

use crate::duel::{PerSide, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PaletteChoice {
    #[default]
    Night,
    ColourSafe,
    Light,
}

impl PaletteChoice {
    pub const ALL: [Self; 3] = [Self::Night, Self::ColourSafe, Self::Light];

    pub fn name(self) -> &'static str {
        ["Night", "Colour-safe", "Light"][self as usize]
    }

    pub fn about(self) -> &'static str {
        [
            "Red and blue in a dark arena",
            "Yellow and blue, for any kind of colour blindness",
            "For projectors and bright rooms",
        ][self as usize]
    }

    pub fn colours(self) -> &'static Palette {
        [&NIGHT, &COLOUR_SAFE, &LIGHT][self as usize]
    }
}

pub struct Palette {
    pub is_dark: bool,
    /// Behind the board.
    pub ground: Color32,
    pub panel: Color32,
    /// Buttons, and their look under the pointer.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub warning: Color32,
    pub teams: PerSide<Color32>,
    pub team_names: PerSide<&'static str>,
    /// Newborn, young and old cells in the Life scene.
    pub ages: [Color32; 3],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const NIGHT: Palette = Palette {
    is_dark: true,
    ground: rgb(0x090c16),
    panel: rgb(0x111728),
    raised: rgb(0x1e2740),
    hovered: rgb(0x2c395c),
    line: rgb(0x2a3554),
    text: rgb(0xe8edf9),
    faint: rgb(0x97a3c2),
    accent: rgb(0x5eeabe),
    warning: rgb(0xffc857),
    teams: PerSide { left: rgb(0xff6254), right: rgb(0x48b0ff) },
    team_names: PerSide { left: "Red", right: "Blue" },
    ages: [rgb(0xeafff6), rgb(0x5eeabe), rgb(0x6f7dff)],
};

const COLOUR_SAFE: Palette = Palette {
    accent: rgb(0xbfe3ff),
    warning: rgb(0xff9ad5),
    teams: PerSide { left: rgb(0xffd23c), right: rgb(0x3d8bff) },
    team_names: PerSide { left: "Yellow", right: "Blue" },
    ages: [rgb(0xffffff), rgb(0xffd23c), rgb(0x3d8bff)],
    ..NIGHT
};

const LIGHT: Palette = Palette {
    is_dark: false,
    ground: rgb(0xfbfcfe),
    panel: rgb(0xebeff7),
    raised: rgb(0xd8dfee),
    hovered: rgb(0xc3cde4),
    line: rgb(0xbcc6dc),
    text: rgb(0x121a30),
    faint: rgb(0x4c5878),
    accent: rgb(0x00735a),
    warning: rgb(0x9a4d00),
    teams: PerSide { left: rgb(0xd92d1c), right: rgb(0x0b5fd0) },
    team_names: NIGHT.team_names,
    ages: [rgb(0x18b884), rgb(0x007a78), rgb(0x2a2f9c)],
};

impl Palette {
    /// An opacity that was chosen for a dark ground. Sprites blend in linear light, so a light ground needs more.
    pub fn veil(&self, opacity: f32) -> f32 {
        if self.is_dark { opacity } else { 1.0 - (1.0 - opacity).powi(6) }
    }

    /// A see-through colour for egui. bevy_egui blends in linear light too, which turns egui's own grey on a light ground.
    pub fn faded(&self, colour: Color32, opacity: f32) -> Color32 {
        if self.is_dark {
            return colour.gamma_multiply(opacity);
        }
        let opacity = 1.0 - (1.0 - opacity).powf(2.2);
        let [red, green, blue, _] = (Rgba::from(colour) * opacity).to_array().map(gamma_u8_from_linear_f32);
        Color32::from_rgba_premultiplied(red, green, blue, (255.0 * opacity) as u8)
    }

    /// A cell's colour: its side's, or grey if it is neutral.
    pub fn of_owner(&self, owner: Option<Side>) -> Color32 {
        owner.map_or(self.faint, |side| self.teams[side])
    }
}

/// An opaque egui colour, for a sprite.
pub fn tint(colour: Color32, opacity: f32) -> Color {
    bevy::color::Alpha::with_alpha(&Color::srgb_u8(colour.r(), colour.g(), colour.b()), opacity)
}
