//! The settings, which are kept from one start to the next.

mod v1;
mod v2;
mod v3;

use bevy::{
    input::keyboard::Key::F11,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};

use super::{
    action::{Action, Shortcut},
    palette::{Palette, PaletteChoice},
};
use crate::{
    game::{
        platform::{
            IS_BROWSER,
            kept::{self, Kept},
            storage::{Folder, Key},
            store::{Stored, Unreadable},
        },
        schedule::Frame,
    },
    json::{self, JsonError},
    life::Engine,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<Settings>);
    if !IS_BROWSER {
        app.add_systems(Update, apply_full_screen.run_if(resource_changed::<Settings>).in_set(Frame::Present));
    }
}

const FULL_SCREEN_KEYS: &[Shortcut] = if IS_BROWSER { &[] } else { &[Shortcut::Named(F11, "F11")] };

/// In a browser, full screen is not a stored setting, since the browser decides for itself when to leave it.
#[cfg(target_family = "wasm")]
pub static FULL_SCREEN: Action =
    Action::new("Full screen", FULL_SCREEN_KEYS, |_| crate::game::platform::browser::page::switch_full_screen());
#[cfg(not(target_family = "wasm"))]
pub static FULL_SCREEN: Action =
    Action::new("Full screen", FULL_SCREEN_KEYS, |world| world.resource_mut::<Settings>().full_screen ^= true);

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub full_screen: bool,
    /// The interface's scale, in per cent.
    pub interface_scale: u32,
    pub palette: PaletteChoice,
    pub reduced_motion: bool,
    pub muted: bool,
    /// The volume of effects. Both volumes are in per cent.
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

impl Settings {
    pub fn colours(&self) -> &'static Palette {
        self.palette.colours()
    }
}

/// The defaults are those of a settings file that names no setting.
impl Default for Settings {
    fn default() -> Self {
        v3::Settings::default().step_up()
    }
}

impl Stored for Settings {
    fn to_json(&self) -> String {
        json::write(&v3::Settings::of(self))
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        match json::version_of(text)? {
            1 => Ok(json::read::<v1::Settings>(text)?.step_up().step_up().step_up()),
            2 => Ok(json::read::<v2::Settings>(text)?.step_up().step_up()),
            3 => Ok(json::read::<v3::Settings>(text)?.step_up()),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl Kept for Settings {
    fn key() -> Key {
        Key::new(Folder::Config, "settings.json")
    }

    /// Merges each setting separately, through the stored form, so that a new setting cannot be forgotten here.
    fn merge(&mut self, base: &Self, other: &Self) {
        let [mut ours, base, other] = [&*self, base, other].map(|it| serde_json::json!(v3::Settings::of(it)));
        for (name, value) in ours.as_object_mut().into_iter().flatten() {
            kept::merge_value(value, &base[name], &other[name]);
        }
        *self = Self::from_json(&ours.to_string()).unwrap_or(*self);
    }
}

fn apply_full_screen(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}
