//! The subcommands, which run in the terminal and need no display.

mod ant;
pub mod arguments;
mod duel;
mod error;
mod flags;
mod interrupt;
mod join;
mod league;
mod ledger;
mod life;
mod output;
mod participant;
mod paths;
mod prompt;
mod puzzle;
mod replay;
mod search;
mod serve;
mod story;
mod traffic;
mod usage;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use error::CliError;

#[derive(clap::Subcommand)]
enum Command {
    /// Play matches between two AIs, designs or bots, on all cores
    Duel(duel::Args),
    /// Play a round robin of AIs, designs and bots, and rate them
    League(league::Args),
    /// Run a server, on which people and programs play each other over a network
    Serve(serve::Args),
    /// Seat an AI, a design or a bot in a server's room, or watch there
    Join(join::Args),
    /// Check a replay, tell its story, and export a position or an animation from it
    Replay(replay::Args),
    /// List the puzzles, or check a level and show it
    Puzzle(puzzle::Args),
    /// Run a pattern file
    Life(life::Args),
    /// Run random soups under a rule, on all cores, and count the objects that they leave
    Search(search::Args),
    /// Run Langton's Ant, by menu or from flags
    Ant(ant::Args),
    /// Run rule 184 traffic on a ring road
    Traffic(traffic::Args),
}

impl Command {
    fn run(self) -> ExitCode {
        let out = &mut io::BufWriter::new(io::stdout().lock());
        let result = match self {
            Command::Duel(args) => args.run(out),
            Command::League(args) => args.run(out),
            Command::Serve(args) => args.run(out),
            Command::Join(args) => args.run(out),
            Command::Replay(args) => args.run(out),
            Command::Puzzle(args) => args.run(out),
            Command::Life(args) => args.run(out),
            Command::Search(args) => args.run(out),
            Command::Ant(args) => args.run(out),
            Command::Traffic(args) => args.run(out),
        };
        // What was printed before a failure or an interruption still goes out.
        let flushed = out.flush();
        match result.and_then(|()| Ok(flushed?)) {
            Ok(()) => ExitCode::SUCCESS,
            // A closed output pipe or the end of input is a normal way to stop, not an error.
            Err(CliError::Terminal(error))
                if matches!(error.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::UnexpectedEof) =>
            {
                ExitCode::SUCCESS
            }
            Err(CliError::Interrupted) => ExitCode::from(interrupt::EXIT_CODE),
            Err(error @ CliError::Usage(_)) => print_error(error, ExitCode::from(2)),
            Err(error) => print_error(error, ExitCode::FAILURE),
        }
    }
}

fn print_error(cause: impl std::fmt::Display, code: ExitCode) -> ExitCode {
    // If standard error is closed, there is nowhere to report that writing failed.
    let _ = writeln!(io::stderr(), "error: {cause}");
    code
}
