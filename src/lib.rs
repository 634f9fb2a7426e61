//! Beaconfall: a duel on Conway's Life, with puzzles, a Life sandbox, Langton's Ant and a traffic automaton.
//!
//! The crate is a game and not a library, so [`run`] is all that it offers.

mod ant;
mod assets;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod bench;
mod bot;
mod campaign;
mod census;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod duel;
mod files;
mod film;
#[cfg(feature = "window")]
mod game;
mod json;
#[cfg(feature = "window")]
mod knockout;
#[cfg(not(target_family = "wasm"))]
mod league;
mod life;
mod lock;
mod look;
mod pattern;
mod pieces;
mod puzzle;
mod random;
mod room;
mod search;
#[cfg(not(target_family = "wasm"))]
mod server;
#[cfg(not(target_family = "wasm"))]
mod signals;
#[cfg(not(target_family = "wasm"))]
mod socket;
#[cfg(feature = "window")]
mod sound;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod traffic;
mod workshop;

use std::process::ExitCode;

/// The terminal and the window share these modules, so a build that lacks one of the two leaves some of their public
/// items unused. Exporting them there keeps the lint for dead code on for all else. The full build checks them too.
#[cfg(any(not(feature = "window"), target_family = "wasm"))]
#[doc(hidden)]
pub mod shared {
    macro_rules! export {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    export!(ant, bot, campaign, census, duel, files, film, life, look, pattern, puzzle, room, table, text, traffic);
    export!(search, workshop);
    #[cfg(not(target_family = "wasm"))]
    export!(server);
}

/// Reads the command line, and runs a subcommand or opens the window.
#[cfg(not(target_family = "wasm"))]
pub fn run() -> ExitCode {
    cli::arguments::run()
}

/// Starts the game on the page's canvas.
#[cfg(target_family = "wasm")]
pub fn run() -> ExitCode {
    let Ok(code) = game::run(game::Launch::from_address());
    code
}
