//! The command line as a whole.

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::duel::Arena;
#[cfg(feature = "window")]
use crate::{game, random, room::Invite};

/// A duel on Conway's Life. Without a subcommand, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<super::Command>,
    /// A pattern, a replay or a level to open, or a link to a room
    file: Option<PathBuf>,
    /// Skip the main menu
    #[arg(long)]
    #[cfg_attr(feature = "window", arg(value_parser = clap::builder::PossibleValuesParser::new(game::scene_names())))]
    scene: Option<String>,
    /// For the first match, soups and random starts [default: random]
    #[arg(long, value_name = "N", value_parser = super::flags::any_seed)]
    seed: Option<u64>,
    /// Start with no settings, drawings or matches, and keep none: for a shared login
    #[arg(long)]
    fresh: bool,
}

pub fn run() -> ExitCode {
    if let Some(cause) = Arena::load_error().or_else(crate::duel::Strategy::load_error) {
        return super::print_error(cause, ExitCode::FAILURE);
    }
    let args = super::usage::parse::<Args>();
    match args.command {
        Some(command) => command.run(),
        None => open_window(args).unwrap_or_else(|cause| super::print_error(cause, ExitCode::FAILURE)),
    }
}

#[cfg(feature = "window")]
fn open_window(args: Args) -> Result<ExitCode, Box<dyn std::error::Error>> {
    let invite = args.file.as_ref().filter(|path| !path.exists()).and_then(|link| Invite::find(link.to_str()?));
    let document =
        args.file.filter(|_| invite.is_none()).map(|path| super::paths::read(&path)?.into_document()).transpose()?;
    let seed = args.seed.unwrap_or_else(random::fresh_seed);
    Ok(game::run(game::Launch {
        scene: args.scene,
        document,
        invite,
        seed,
        is_fresh: args.fresh,
        reloaded_under: None,
    })?)
}

#[cfg(not(feature = "window"))]
fn open_window(_: Args) -> Result<ExitCode, &'static str> {
    Err("this build has no window; `beaconfall --help` lists the terminal commands")
}
