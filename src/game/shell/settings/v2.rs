//! Version 2 of `settings.json`. These structs are frozen: they share no type with the live game.

use serde::{Deserialize, Serialize};

use super::v3;

#[derive(Deserialize)]
#[serde(default)]
pub struct Settings {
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
    pub automatic_blocks: bool,
    pub pause_when_ready: bool,
    pub show_thinking: bool,
    pub engine: Engine,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Palette {
    Night,
    ColourSafe,
    Light,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Auto,
    Direct,
    HashLife,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            interface_scale: 100,
            palette: Palette::Night,
            reduced_motion: false,
            muted: false,
            effects_volume: 90,
            music_volume: 80,
            forecast: true,
            strip: true,
            real_time: false,
            automatic_blocks: true,
            pause_when_ready: false,
            show_thinking: false,
            engine: Engine::Auto,
        }
    }
}

impl Settings {
    pub fn step_up(self) -> v3::Settings {
        v3::Settings {
            version: 3,
            full_screen: self.full_screen,
            interface_scale: self.interface_scale,
            palette: self.palette,
            reduced_motion: self.reduced_motion,
            muted: self.muted,
            effects_volume: self.effects_volume,
            music_volume: self.music_volume,
            forecast: self.forecast,
            strip: self.strip,
            real_time: self.real_time,
            automatic_blocks: self.automatic_blocks,
            pause_when_ready: self.pause_when_ready,
            show_thinking: self.show_thinking,
            engine: self.engine,
            hold_while_aiming: false,
        }
    }
}
