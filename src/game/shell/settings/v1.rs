//! Version 1 of `settings.json`. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

use crate::game::shell::palette::PaletteChoice;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    full_screen: bool,
    interface_scale: u32,
    palette: Palette,
    reduced_motion: bool,
    forecast: bool,
    automatic_blocks: bool,
    pause_when_ready: bool,
    show_thinking: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Palette {
    Night,
    ColourSafe,
    Light,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            full_screen: false,
            interface_scale: 100,
            palette: Palette::Night,
            reduced_motion: false,
            forecast: true,
            automatic_blocks: true,
            pause_when_ready: false,
            show_thinking: false,
        }
    }
}

impl Settings {
    pub fn step_up(self) -> super::Settings {
        super::Settings {
            full_screen: self.full_screen,
            interface_scale: self.interface_scale,
            palette: match self.palette {
                Palette::Night => PaletteChoice::Night,
                Palette::ColourSafe => PaletteChoice::ColourSafe,
                Palette::Light => PaletteChoice::Light,
            },
            reduced_motion: self.reduced_motion,
            forecast: self.forecast,
            automatic_blocks: self.automatic_blocks,
            pause_when_ready: self.pause_when_ready,
            show_thinking: self.show_thinking,
        }
    }

    pub fn of(live: &super::Settings) -> Self {
        Self {
            version: 1,
            full_screen: live.full_screen,
            interface_scale: live.interface_scale,
            palette: match live.palette {
                PaletteChoice::Night => Palette::Night,
                PaletteChoice::ColourSafe => Palette::ColourSafe,
                PaletteChoice::Light => Palette::Light,
            },
            reduced_motion: live.reduced_motion,
            forecast: live.forecast,
            automatic_blocks: live.automatic_blocks,
            pause_when_ready: live.pause_when_ready,
            show_thinking: live.show_thinking,
        }
    }
}
