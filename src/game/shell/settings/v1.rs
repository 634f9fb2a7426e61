//! Version 1 of `settings.json`. These structs are frozen: they share no type with the live game.

use serde::Deserialize;

use super::v2::{self, Palette};

#[derive(Deserialize)]
#[serde(default)]
pub struct Settings {
    full_screen: bool,
    interface_scale: u32,
    palette: Palette,
    reduced_motion: bool,
    forecast: bool,
    automatic_blocks: bool,
    pause_when_ready: bool,
    show_thinking: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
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
    /// Converts to version 2. The new strip is off for a user who had switched the forecast off.
    pub fn step_up(self) -> v2::Settings {
        v2::Settings {
            full_screen: self.full_screen,
            interface_scale: self.interface_scale,
            palette: self.palette,
            reduced_motion: self.reduced_motion,
            forecast: self.forecast,
            strip: self.forecast,
            automatic_blocks: self.automatic_blocks,
            pause_when_ready: self.pause_when_ready,
            show_thinking: self.show_thinking,
            ..v2::Settings::default()
        }
    }
}
