//! A Wayland desktop runs the game through its X server, where it has one, so that files can be dropped on the window.
//!
//! winit 0.30 reports no drops under Wayland. We cannot listen for them ourselves, since most compositors serve only one
//! data device for each program, and the clipboard has that.

use std::env;

/// Call before the window's plugins are built. winit chooses by the environment alone, and Bevy has no option for it.
pub fn prefer() {
    if env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            // SAFETY: the only other threads so far are idle workers, so nothing is reading the environment.
            unsafe { env::remove_var(name) };
        }
    }
}
