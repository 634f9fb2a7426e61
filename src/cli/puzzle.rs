//! `beaconfall puzzle`

use std::{io::Write, path::PathBuf};

use jiff::civil::Date;
use serde::Serialize;

use super::{CliError, output::print_json, paths};
use crate::{
    life::Cell,
    puzzle::{
        campaign::{self, CAMPAIGN},
        daily::daily,
        level::{Aim, Level},
        trial::Trial,
    },
    text::{counted, path_excerpt},
};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("which").required(true)))]
pub struct Args {
    /// A level's id, or its file; - is standard input
    #[arg(group = "which", value_name = "ID|FILE")]
    level: Option<PathBuf>,
    /// List the campaign
    #[arg(long, group = "which")]
    list: bool,
    /// The daily puzzle of a date
    #[arg(long, group = "which", value_name = "YYYY-MM-DD", value_parser = date)]
    daily: Option<Date>,
    /// Print one JSON object. A level's is a level file, with its solution
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct List {
    puzzles: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    id: &'static str,
    chapter: Option<u32>,
    title: &'static str,
}

#[derive(Serialize)]
struct Report<T> {
    #[serde(flatten)]
    level: T,
    /// Whether the level's own solution solves it.
    solved: bool,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let level = match (self.level, self.daily) {
            (Some(name), _) => find(name)?,
            (_, Some(date)) => daily(date),
            _ => return Ok(list(out, self.json)?),
        };
        if self.json {
            let solved = Trial::new(&level).run(&level.solution).is_ok();
            return Ok(print_json(out, &Report { level: level.stored(), solved })?);
        }
        Ok(describe(out, &level)?)
    }
}

fn date(text: &str) -> Result<Date, &'static str> {
    text.trim().parse().map_err(|_| "it must be a day of the calendar, such as 2027-01-31")
}

fn find(name: PathBuf) -> Result<Level, CliError> {
    if let Some(level) = name.to_str().and_then(campaign::named) {
        return Ok(level.clone());
    } else if name.as_os_str() != "-" && name.extension().is_none() && !name.exists() {
        let cause =
            format!("no level or file is called {}; `beaconfall puzzle --list` has the ids", path_excerpt(name));
        return Err(CliError::Refused(cause));
    }
    Ok(paths::read(&name)?.into_level()?)
}

fn list(out: &mut impl Write, as_json: bool) -> std::io::Result<()> {
    if as_json {
        let listed = |level: &'static Level| Listed { id: &level.id, chapter: level.chapter, title: &level.title };
        return print_json(out, &List { puzzles: CAMPAIGN.iter().map(listed).collect() });
    }
    for (index, level) in CAMPAIGN.iter().enumerate() {
        writeln!(out, "{}  {:<20}{:<20}par {}", campaign::number(index), level.id, level.title, level.par())?;
    }
    Ok(())
}

/// Prints the level's board, goals and hand, but not its solution.
fn describe(out: &mut impl Write, level: &Level) -> std::io::Result<()> {
    let start = level.start(&[]);
    let symbol = |cell| match level.goals.iter().find(|goal| goal.area.contains(cell)).map(|goal| goal.aim) {
        Some(Aim::Protect) if start.get(cell) => 'P',
        Some(Aim::Destroy) if start.get(cell) => 'D',
        _ if start.get(cell) => 'O',
        Some(Aim::Clear) => ':',
        _ if level.zones.iter().any(|zone| zone.contains(cell)) => '+',
        _ => '.',
    };
    writeln!(out, "{}\n{}", level.title, level.sentence)?;
    for y in level.board.rows() {
        writeln!(out, "{}", level.board.columns().map(|x| symbol(Cell::new(x, y))).collect::<String>())?;
    }
    writeln!(out, "O is alive, P is to protect, D is to destroy, + is a zone, and : must end empty.")?;
    let hand: Vec<_> = level.hand.iter().map(|piece| piece.name()).collect();
    let length = counted(level.generations, "generation");
    writeln!(out, "Hand: {}. It is solved with {} in {length}.", hand.join(", "), counted(level.par() as u64, "piece"))
}
