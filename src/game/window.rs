//! Opens the window, or says in plain words why it cannot.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};

use super::{Frame, settings::Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, apply_full_screen.run_if(resource_changed::<Settings>).in_set(Frame::Present));
}

/// The smallest window that the layout is made for, in logical pixels.
pub const SMALLEST: Vec2 = Vec2::new(960.0, 540.0);

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open the window: {0}.\n\
     The terminal commands work without one: try `beaconfall duel`, `beaconfall ant` or `beaconfall --help`."
)]
pub struct NoWindow(String);

pub fn open(app: &mut App) -> Result<(), NoWindow> {
    let window = Window {
        title: "Beaconfall".to_owned(),
        name: Some("beaconfall".to_owned()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: SMALLEST.x, min_height: SMALLEST.y, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { filter: "error".to_owned(), ..default() })
        // Drawing a frame late would make the board trail behind the pointer.
        .disable::<PipelinedRenderingPlugin>();

    // Bevy reports a missing display or driver only by panicking while its plugins are built.
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(report);
    built.map_err(|cause| {
        let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        NoWindow(explain(message.unwrap_or("the graphics system failed to start")))
    })
}

fn explain(panic: &str) -> String {
    if panic.contains("GPU") {
        "no graphics driver was found. The game needs Vulkan, Metal or DirectX 12".to_owned()
    } else if panic.contains("LibraryOpenError") {
        format!("a library that the display needs is missing ({panic})")
    } else if panic.contains("event loop") {
        "no display was found".to_owned()
    } else {
        panic.trim_end_matches('.').to_owned()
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
