//! Ctrl+C in a subcommand that plays matches or searches: it stops the work, so that what there is can be printed and saved.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::CliError;
use crate::{bot, signals};

/// The exit code that a shell reports for a program ended by Ctrl+C.
pub const EXIT_CODE: u8 = 130;

pub static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A second Ctrl+C ends the program at once.
pub fn listen() -> Result<(), CliError> {
    let listening = signals::on_termination(|| {
        let is_second = IS_INTERRUPTED.swap(true, SeqCst);
        // The signal does not reach the bots, which are in process groups of their own.
        bot::end_all();
        if is_second {
            std::process::exit(EXIT_CODE.into());
        }
    });
    listening.map_err(|error| CliError::Refused(error.to_string()))
}

pub fn check() -> Result<(), CliError> {
    if IS_INTERRUPTED.load(SeqCst) { Err(CliError::Interrupted) } else { Ok(()) }
}
