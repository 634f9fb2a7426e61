//! The colours of the interface, together with those of the board.

use bevy::color::Color;
use bevy_egui::egui::{Color32, Rgba, ecolor::gamma_u8_from_linear_f32};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    duel::{PerSide, Side},
    look::colours::{self, BoardColours, Rgb},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
pub enum PaletteChoice {
    #[default]
    #[strum(message = "Red and blue in a dark arena")]
    Night,
    #[strum(serialize = "Colour-safe", message = "Yellow and blue, for any kind of colour blindness")]
    ColourSafe,
    #[strum(message = "For projectors and bright rooms")]
    Light,
}

impl PaletteChoice {
    pub fn colours(self) -> &'static Palette {
        [&NIGHT, &COLOUR_SAFE, &LIGHT][self as usize]
    }
}

pub struct Palette {
    pub is_dark: bool,
    pub board: BoardColours,
    /// The colour behind the board.
    pub ground: Color32,
    pub panel: Color32,
    /// The fill of a button. `hovered` is its fill under the pointer.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    pub warning: Color32,
    /// The glow of each side's explosions, and the water of the tide.
    pub heat: PerSide<Color32>,
    pub tide: Color32,
    pub teams: PerSide<Color32>,
    pub team_names: PerSide<&'static str>,
    /// Newborn, young and old cells in the Life scene.
    pub ages: [Color32; 3],
}

pub const fn opaque([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const fn rgb(hex: u32) -> Color32 {
    opaque(colours::rgb(hex))
}

/// Returns the dark interface, with the given colours for the board.
const fn dark(board: BoardColours) -> Palette {
    Palette {
        is_dark: true,
        board,
        ground: opaque(board.ground),
        panel: rgb(0x111728),
        raised: rgb(0x1e2740),
        hovered: rgb(0x2c395c),
        line: rgb(0x2a3554),
        text: opaque(board.bright),
        faint: opaque(board.neutral),
        accent: opaque(board.accent),
        warning: rgb(0xffc857),
        heat: PerSide { left: rgb(0xff6a1e), right: rgb(0x2468ff) },
        tide: rgb(0x4fe0d8),
        teams: PerSide { left: opaque(board.teams.left), right: opaque(board.teams.right) },
        team_names: PerSide { left: "Red", right: "Blue" },
        ages: [opaque(board.ages[0]), opaque(board.ages[1]), opaque(board.ages[2])],
    }
}

const NIGHT: Palette = dark(BoardColours::NIGHT);

const COLOUR_SAFE: Palette = Palette {
    warning: rgb(0xff9ad5),
    heat: PerSide { left: rgb(0xc98a00), right: rgb(0x2450ff) },
    tide: rgb(0xbfe3ff),
    team_names: PerSide { left: "Yellow", right: "Blue" },
    ..dark(BoardColours::COLOUR_SAFE)
};

const LIGHT: Palette = Palette {
    is_dark: false,
    panel: rgb(0xebeff7),
    raised: rgb(0xd8dfee),
    hovered: rgb(0xc3cde4),
    line: rgb(0xbcc6dc),
    warning: rgb(0x9a4d00),
    heat: PerSide { left: rgb(0xffb02e), right: rgb(0x5cc8ff) },
    tide: rgb(0x0a9c9c),
    ..dark(BoardColours::LIGHT)
};

impl Palette {
    /// Adapts an opacity that was chosen for a dark ground. Sprites blend in linear light, so a light one needs more.
    pub fn opacity(&self, opacity: f32) -> f32 {
        if self.is_dark { opacity } else { 1.0 - (1.0 - opacity).powi(6) }
    }

    /// Makes a colour see-through. egui's own way turns grey on a light ground, as bevy_egui blends in linear light.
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
        opaque(self.board.of_owner(owner))
    }
}

/// Converts an opaque egui colour to a sprite's colour with the given opacity.
pub fn tint(colour: Color32, opacity: f32) -> Color {
    bevy::color::Alpha::with_alpha(&Color::srgb_u8(colour.r(), colour.g(), colour.b()), opacity)
}
