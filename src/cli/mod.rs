//! The subcommands, which run in the terminal and need no display.

mod ant;
mod duel;
mod life;
mod prompt;
mod replay;
mod traffic;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{files::FileError, life::PlaneFull};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play matches between two AIs, on all cores
    Duel(duel::Args),
    /// Check a replay, and export a position or an animation from it
    Replay(replay::Args),
    /// Run a pattern file
    Life(life::Args),
    /// Run Langton's Ant, by menu or from flags
    Ant(ant::Args),
    /// Run rule 184 traffic on a ring road
    Traffic(traffic::Args),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// Flags that make no sense together.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Plane(#[from] PlaneFull),
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
}

impl Command {
    pub fn run(self) -> ExitCode {
        let out = &mut io::BufWriter::new(io::stdout().lock());
        let result = match self {
            Command::Duel(args) => args.run(out),
            Command::Replay(args) => args.run(out),
            Command::Life(args) => args.run(out),
            Command::Ant(args) => args.run(out),
            Command::Traffic(args) => args.run(out),
        };
        match result.and_then(|()| Ok(out.flush()?)) {
            Ok(()) => ExitCode::SUCCESS,
            // Whoever was reading or typing has left.
            Err(Failure::Terminal(error))
                if matches!(error.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::UnexpectedEof) =>
            {
                ExitCode::SUCCESS
            }
            Err(failure @ Failure::Usage(_)) => refuse(failure, ExitCode::from(2)),
            Err(failure) => refuse(failure, ExitCode::FAILURE),
        }
    }
}

pub fn refuse(cause: impl std::fmt::Display, code: ExitCode) -> ExitCode {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {cause}");
    code
}

fn print_json(out: &mut impl Write, report: &impl serde::Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(report)?)
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}

/// A flag's value parser that explains itself as the prompts and the window's fields do.
fn number_from(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, crate::text::NumberError> + Clone {
    move |text| crate::text::whole_number(text, least..=most)
}
