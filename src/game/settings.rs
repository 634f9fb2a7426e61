//! The settings, which are kept from one start to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Frame,
    action::{Action, on_action},
    palette::{Palette, PaletteChoice},
    storage::{self, Folder, Stored},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(storage::keep::<Settings>);
    app.add_systems(Update, toggle_full_screen.run_if(on_action(Action::FullScreen)).in_set(Frame::Commands));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub full_screen: bool,
    /// In per cent.
    pub interface_scale: u32,
    pub palette: PaletteChoice,
    pub reduced_motion: bool,
    pub forecast: bool,
    pub automatic_blocks: bool,
    pub pause_when_ready: bool,
    pub show_thinking: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            interface_scale: 100,
            palette: PaletteChoice::default(),
            reduced_motion: false,
            forecast: true,
            automatic_blocks: true,
            pause_when_ready: false,
            show_thinking: false,
        }
    }
}

impl Stored for Settings {
    const FOLDER: Folder = Folder::Config;
    const FILE: &str = "settings.json";
    const VERSION: u64 = 1;
}

impl Settings {
    pub fn colours(&self) -> &'static Palette {
        self.palette.colours()
    }
}

fn toggle_full_screen(mut settings: ResMut<Settings>) {
    settings.full_screen = !settings.full_screen;
}
