//! Ends the game in good order on Ctrl+C, SIGTERM and SIGHUP.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

/// Logging out sends two signals together, so only a much later one means that the game has hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(10);

static SIGNALLED_AT: OnceLock<Instant> = OnceLock::new();

pub fn listen(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let handler = move || {
        if SIGNALLED_AT.get_or_init(Instant::now).elapsed() > HANG_TIMEOUT {
            std::process::exit(1);
        }
        // Sending fails only if the game is ending anyway.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    };
    if let Err(error) = crate::signals::on_termination(handler) {
        warn!("cannot listen for signals: {error}");
    }
    app.add_systems(First, exit_when_signalled.run_if(|| SIGNALLED_AT.get().is_some()));
}

/// Exits after one more frame, so that input from just before the signal is still handled.
fn exit_when_signalled(
    mut exit: MessageWriter<AppExit>,
    mut has_waited: Local<bool>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    if std::mem::replace(&mut *has_waited, true) {
        exit.write(AppExit::error());
    }
    let _ = event_loop.send_event(WinitUserEvent::WakeUp);
}
