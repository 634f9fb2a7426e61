//! `beaconfall ant`

use std::io::{self, BufRead, Write};

use serde::Serialize;

use super::{
    CliError,
    flags::{any_seed, number_from},
    output::{print_json, progress_bar},
    prompt::Prompt,
};
use crate::{
    ant::{Colony, EdgeBehaviour, MAX_SIDE, MAX_STEPS, Setup, TurnRule},
    random::{self, Stream},
    text::{counted, grouped},
};

/// The symbols for white, black, and the further colours of longer rules.
const SYMBOLS: &[u8; 16] = b" #23456789abcdef";
const STEPS_PER_UPDATE: u64 = 20_000_000;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The board's height. Without it, a menu asks for everything
    #[arg(long, value_name = "R", value_parser = number_from(1, MAX_SIDE), requires_all = ["columns", "steps"])]
    rows: Option<u64>,
    /// The board's width
    #[arg(long, value_name = "C", value_parser = number_from(1, MAX_SIDE), requires = "rows")]
    columns: Option<u64>,
    /// How many steps to run
    #[arg(long, value_name = "N", value_parser = number_from(0, MAX_STEPS), requires = "rows")]
    steps: Option<u64>,
    /// The starting row, from 1 at the top [default: the centre]
    #[arg(long, value_name = "R", value_parser = number_from(1, MAX_SIDE), requires_all = ["rows", "column"])]
    row: Option<u64>,
    /// The starting column, from 1 at the left
    #[arg(long, value_name = "C", value_parser = number_from(1, MAX_SIDE), requires = "row")]
    column: Option<u64>,
    /// Start on a random cell
    #[arg(long, requires = "rows", conflicts_with = "row")]
    random_start: bool,
    /// For the random start [default: random]
    #[arg(long, value_name = "N", value_parser = any_seed)]
    seed: Option<u64>,
    /// A turn, L or R, for each colour
    #[arg(long, default_value = "RL")]
    rule: TurnRule,
    /// What the ant does at an edge
    #[arg(long, default_value = "wrap")]
    edges: EdgeBehaviour,
    /// Print one JSON object instead of the last board
    #[arg(long, requires = "rows")]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    steps: u64,
    row: i32,
    column: i32,
    coloured_cells: u64,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let rng = &mut random::stream(self.seed.unwrap_or_else(random::fresh_seed), &[]);
        let (Some(rows), Some(columns), Some(steps)) = (self.rows, self.columns, self.steps) else {
            return Ok(self.run_menu(&mut Prompt { input: io::stdin().lock(), output: out }, rng)?);
        };
        let mut setup = self.setup(rows, columns);
        if let Some((row, column)) = self.row.zip(self.column) {
            for (flag, value, last) in [("--row", row, rows), ("--column", column, columns)] {
                if value > last {
                    return Err(CliError::Usage(format!(
                        "{flag} {value} is off the board; it can be from 1 to {last}"
                    )));
                }
            }
            setup.start = (row as i32 - 1, column as i32 - 1);
        } else if self.random_start {
            setup.start = setup.random_start(rng);
        }

        let mut colony = Colony::new(setup);
        let bar = progress_bar(steps, "steps");
        while colony.steps() < steps {
            colony.run(STEPS_PER_UPDATE.min(steps - colony.steps()));
            bar.set_position(colony.steps());
        }
        drop(bar);
        Ok(if self.json { print_json(out, &report(&colony)) } else { print_board(out, &colony) }?)
    }

    fn setup(&self, rows: u64, columns: u64) -> Setup {
        Setup { rule: self.rule, edges: self.edges, ..Setup::new(rows as i32, columns as i32) }
    }

    fn run_menu(&self, prompt: &mut Prompt<impl BufRead, impl Write>, rng: &mut Stream) -> io::Result<()> {
        writeln!(prompt.output, "Langton's Ant. A random starting location is available.")?;
        let mut playing = prompt.menu(&[("Start Langton's Ant simulation", true), ("Quit", false)])?;
        while playing {
            let rows = prompt.number("Number of rows", 1..=MAX_SIDE)?;
            let columns = prompt.number("Number of columns", 1..=MAX_SIDE)?;
            let steps = prompt.number("Number of steps", 0..=MAX_STEPS)?;
            let mut setup = self.setup(rows, columns);
            setup.start = if prompt.yes_or_no("Start at a random location?")? {
                setup.random_start(rng)
            } else {
                (
                    prompt.number("Starting row", 1..=rows)? as i32 - 1,
                    prompt.number("Starting column", 1..=columns)? as i32 - 1,
                )
            };
            let mut colony = Colony::new(setup);
            print_board(&mut prompt.output, &colony)?;
            for _ in 0..steps {
                colony.run(1);
                print_board(&mut prompt.output, &colony)?;
            }
            playing = prompt.menu(&[("Play again", true), ("Quit", false)])?;
        }
        Ok(())
    }
}

fn report(colony: &Colony) -> Report {
    let ant = colony.ants()[0];
    Report {
        steps: colony.steps(),
        row: ant.row() + 1,
        column: ant.column() + 1,
        coloured_cells: colony.coloured_cells(),
    }
}

fn print_board(out: &mut impl Write, colony: &Colony) -> io::Result<()> {
    let Report { steps, row: ant_row, column: ant_column, coloured_cells } = report(colony);
    let coloured = counted(coloured_cells, "coloured cell");
    writeln!(out, "\nStep {}: the ant is at row {ant_row}, column {ant_column}, with {coloured}", grouped(steps))?;
    let Setup { rows, columns, .. } = *colony.setup();
    let border = format!("+{}+", "-".repeat(columns as usize));
    writeln!(out, "{border}")?;
    for row in 0..rows {
        let symbol = |column| match colony.colour(row, column) {
            _ if (row + 1, column + 1) == (ant_row, ant_column) => '*',
            colour => char::from(SYMBOLS[usize::from(colour.unwrap_or_default())]),
        };
        writeln!(out, "|{}|", (0..columns).map(symbol).collect::<String>())?;
    }
    writeln!(out, "{border}")
}
