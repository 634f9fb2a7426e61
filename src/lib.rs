//! Beaconfall: a duel on Conway's Life, with puzzles, a Life sandbox, Langton's Ant and a traffic automaton.
//!
//! The crate is a game and not a library, so [`run`] is all that it offers.

#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "some rules serve only the window"))]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "some rules serve only the terminal"))]

mod ant;
mod assets;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod bench;
mod bot;
mod census;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod duel;
mod files;
mod film;
#[cfg(feature = "window")]
mod game;
mod json;
#[cfg(not(target_family = "wasm"))]
mod league;
mod life;
mod look;
mod pattern;
mod pieces;
mod puzzle;
mod random;
#[cfg(not(target_family = "wasm"))]
mod signals;
mod sound;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod traffic;

use std::process::ExitCode;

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
