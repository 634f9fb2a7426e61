//! Opens the window, or says in plain words why it cannot.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::TerminalCtrlCHandlerPlugin, log::LogPlugin, prelude::*, render::pipelined_rendering::PipelinedRenderingPlugin,
    window::OnMonitor,
};

use crate::game::platform::window::SMALLEST;

pub fn plugin(app: &mut App) {
    app.add_observer(outlive_the_monitor);
}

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
        resize_constraints: WindowResizeConstraints { min_width: SMALLEST.x, min_height: SMALLEST.y, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        // The shell answers the close button itself, as it does Quit.
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { filter: "error".to_owned(), ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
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

/// Unlinks the window from its monitor, because Bevy 0.19.1 despawns it when that monitor is unplugged.
fn outlive_the_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}
