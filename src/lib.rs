//! Beaconfall: a duel on Conway's Life, with puzzles, a Life sandbox, Langton's Ant and a traffic automaton.
//!
//! The crate is a game and not a library, so [`run`] is all that it offers.

#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "some rules serve only the window"))]

mod ant;
#[doc(hidden)]
pub mod bench;
mod cli;
mod duel;
mod files;
mod film;
#[cfg(feature = "window")]
mod game;
mod json;
mod life;
mod look;
mod pattern;
mod pieces;
mod puzzle;
mod random;
mod sound;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod traffic;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;

/// A duel on Conway's Life. Without a subcommand, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<cli::Command>,
    /// A pattern, a replay or a level to open
    file: Option<PathBuf>,
    /// Skip the main menu
    #[arg(long)]
    #[cfg_attr(feature = "window", arg(value_parser = game::scene_names()))]
    scene: Option<String>,
    /// For the first match, soups and random starts [default: random]
    #[arg(long, value_name = "N", value_parser = cli::flags::any_seed)]
    seed: Option<u64>,
    /// Start with no settings, drawings or matches, and keep none: for a shared login
    #[arg(long)]
    fresh: bool,
}

/// Reads the command line, and runs a subcommand or opens the window.
pub fn run() -> ExitCode {
    let args = cli::usage::parse::<Args>();
    match args.command {
        Some(command) => command.run(),
        None => open_window(args).unwrap_or_else(|cause| cli::refuse(cause, ExitCode::FAILURE)),
    }
}

#[cfg(feature = "window")]
fn open_window(args: Args) -> Result<ExitCode, Box<dyn std::error::Error>> {
    let document = args.file.map(|path| cli::read(&path)?.into_document()).transpose()?;
    let seed = args.seed.unwrap_or_else(random::fresh_seed);
    Ok(game::run(game::Launch { scene: args.scene, document, seed, is_fresh: args.fresh })?)
}

#[cfg(not(feature = "window"))]
fn open_window(_: Args) -> Result<ExitCode, &'static str> {
    Err("this build has no window; `beaconfall --help` lists the terminal commands")
}
