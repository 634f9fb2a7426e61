//! Remembers the window's size, and fits it to the screen.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{Monitor, PrimaryMonitor, PrimaryWindow, WindowMode, WindowResized},
    winit::WINIT_WINDOWS,
};
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        platform::{
            kept::{self, Kept},
            storage::{Folder, Key},
            store::{Stored, Unreadable},
            window::SMALLEST,
        },
        schedule::{Input, Keep, KeepStage, Listen},
    },
    json::{self, JsonError},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(kept::plugin::<WindowSize>);
    app.add_systems(Listen, fit_the_screen.in_set(Input::Platform));
    app.add_systems(Keep, remember.after(KeepStage::Actions).before(KeepStage::Save));
    let wanted = app.world().resource::<WindowSize>().size;
    for mut window in app.world_mut().query::<&mut Window>().iter_mut(app.world_mut()) {
        window.resolution.set(wanted.x, wanted.y);
    }
}

/// What a title bar, borders and a task bar may take of the screen, in logical pixels.
const DECORATIONS: Vec2 = Vec2::new(16.0, 96.0);
const FIRST_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const LARGEST: Vec2 = Vec2::splat(8192.0);
/// A window manager says that a window is maximised only a moment after it has resized it.
const SETTLING_TIME: Duration = Duration::from_millis(400);

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct WindowSize {
    /// The window's size in logical pixels, when it is not maximised.
    size: Vec2,
    is_maximised: bool,
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { size: FIRST_SIZE, is_maximised: false }
    }
}

impl WindowSize {
    /// Maximises a window that may not fit, since only the window manager knows how much of the screen is free.
    fn fitted_to(self, screen: Vec2) -> Self {
        let fits = self.size.cmple(screen - DECORATIONS).all();
        Self { size: self.size.min(screen).max(SMALLEST), is_maximised: self.is_maximised || !fits }
    }
}

/// Fits the window to the screen once, as soon as the screens are known, which is after it has opened.
fn fit_the_screen(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    remembered: Res<WindowSize>,
    mut is_done: Local<bool>,
) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else { return };
    if std::mem::replace(&mut *is_done, true) {
        return;
    }
    let fitted = remembered.fitted_to(monitor.physical_size().as_vec2() / monitor.scale_factor as f32);
    if fitted.size != remembered.size {
        window.resolution.set(fitted.size.x, fitted.size.y);
    }
    if fitted.is_maximised {
        window.set_maximized(true);
    }
}

fn remember(
    mut resizes: MessageReader<WindowResized>,
    exits: MessageReader<AppExit>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut remembered: ResMut<WindowSize>,
    time: Res<Time<Real>>,
    mut due: Local<Option<Duration>>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    if resizes.read().count() > 0 {
        *due = Some(time.elapsed() + SETTLING_TIME);
    }
    let is_due = due.take_if(|due| *due <= time.elapsed() || !exits.is_empty()).is_some();
    if is_due && window.mode == WindowMode::Windowed {
        let is_maximised =
            WINIT_WINDOWS.with_borrow(|all| all.get_window(entity).is_some_and(|own| own.is_maximized()));
        *remembered = WindowSize { size: if is_maximised { remembered.size } else { window.size() }, is_maximised };
    }
}

/// Version 1 of `window.json`. This struct is frozen.
#[derive(Serialize, Deserialize)]
struct V1 {
    version: u64,
    width: u32,
    height: u32,
    maximised: bool,
}

impl Stored for WindowSize {
    fn to_json(&self) -> String {
        let UVec2 { x: width, y: height } = self.size.round().as_uvec2();
        json::write(&V1 { version: 1, width, height, maximised: self.is_maximised })
    }

    fn from_json(text: &str) -> Result<Self, Unreadable> {
        let V1 { width, height, maximised, .. } = match json::version_of(text)? {
            1 => json::read(text)?,
            other => return Err(JsonError::Version(other).into()),
        };
        Ok(Self { size: UVec2::new(width, height).as_vec2().clamp(SMALLEST, LARGEST), is_maximised: maximised })
    }
}

impl Kept for WindowSize {
    const IS_EXPORTED: bool = false;

    fn key() -> Key {
        Key::new(Folder::Config, "window.json")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_may_not_fit_is_maximised_and_never_larger_than_the_screen() {
        let sample = WindowSize::from_json(include_str!("../../../../tests/samples/window-v1.json")).unwrap();
        assert_eq!(sample, WindowSize { size: Vec2::new(1500.0, 900.0), is_maximised: false });
        assert_eq!(sample.fitted_to(Vec2::new(1920.0, 1080.0)), sample);
        assert_eq!(
            sample.fitted_to(Vec2::new(1024.0, 768.0)),
            WindowSize { size: Vec2::new(1024.0, 768.0), is_maximised: true }
        );
        assert!(WindowSize::default().fitted_to(Vec2::new(1366.0, 768.0)).is_maximised);
    }
}
