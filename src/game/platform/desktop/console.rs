//! The game is a console program, so that a terminal waits for it and shows what it prints.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the console if no other process uses it, which means that the game was started by a double-click.
pub fn close_if_unshared() {
    let mut processes = [0; 2];
    // SAFETY: the buffer is as long as is stated, and Rust's standard streams allow for a missing console.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}
