//! Version 3 of `settings.json`. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

use super::v2::{Engine, Palette};
use crate::{game::shell::palette::PaletteChoice, life};

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u64,
    pub full_screen: bool,
    pub interface_scale: u32,
    pub palette: Palette,
    pub reduced_motion: bool,
    pub muted: bool,
    pub effects_volume: u8,
    pub music_volume: u8,
    pub forecast: bool,
    pub strip: bool,
    pub real_time: bool,
    pub hold_while_aiming: bool,
    pub automatic_blocks: bool,
    pub pause_when_ready: bool,
    pub show_thinking: bool,
    pub engine: Engine,
}

impl Default for Settings {
    fn default() -> Self {
        super::v2::Settings::default().step_up()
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
            muted: self.muted,
            effects_volume: self.effects_volume.min(100),
            music_volume: self.music_volume.min(100),
            forecast: self.forecast,
            strip: self.strip,
            real_time: self.real_time,
            hold_while_aiming: self.hold_while_aiming,
            automatic_blocks: self.automatic_blocks,
            pause_when_ready: self.pause_when_ready,
            show_thinking: self.show_thinking,
            engine: match self.engine {
                Engine::Auto => life::Engine::Auto,
                Engine::Direct => life::Engine::Direct,
                Engine::HashLife => life::Engine::HashLife,
            },
        }
    }

    pub fn of(live: &super::Settings) -> Self {
        Self {
            version: 3,
            full_screen: live.full_screen,
            interface_scale: live.interface_scale,
            palette: match live.palette {
                PaletteChoice::Night => Palette::Night,
                PaletteChoice::ColourSafe => Palette::ColourSafe,
                PaletteChoice::Light => Palette::Light,
            },
            reduced_motion: live.reduced_motion,
            muted: live.muted,
            effects_volume: live.effects_volume,
            music_volume: live.music_volume,
            forecast: live.forecast,
            strip: live.strip,
            real_time: live.real_time,
            hold_while_aiming: live.hold_while_aiming,
            automatic_blocks: live.automatic_blocks,
            pause_when_ready: live.pause_when_ready,
            show_thinking: live.show_thinking,
            engine: match live.engine {
                life::Engine::Auto => Engine::Auto,
                life::Engine::Direct => Engine::Direct,
                life::Engine::HashLife => Engine::HashLife,
            },
        }
    }
}
