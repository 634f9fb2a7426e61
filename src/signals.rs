//! The signals that ask the game to end: Ctrl+C, SIGTERM and SIGHUP.

/// Runs `handler` on its own thread at each such signal. Under `nohup`, SIGHUP stays ignored. Call this only once.
pub fn on_termination(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    let was_ignored = ignore_hangup();
    ctrlc::set_handler(handler)?;
    if was_ignored {
        ignore_hangup();
    }
    Ok(())
}

/// Ignores SIGHUP from now on, and returns whether it was ignored already.
#[cfg(unix)]
fn ignore_hangup() -> bool {
    use nix::sys::signal::{SIGHUP, SigHandler, signal};
    // SAFETY: ignoring a signal installs no code, and the old handler is only compared.
    matches!(unsafe { signal(SIGHUP, SigHandler::SigIgn) }, Ok(SigHandler::SigIgn))
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}
