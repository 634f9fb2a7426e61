//! `beaconfall traffic`

use std::io::Write;

use serde::Serialize;

use super::{
    CliError,
    flags::{any_seed, number_from},
    output::{print_json, progress_bar},
};
use crate::{
    random, table,
    traffic::{Road, SweepPoint, ideal_flow, measure_flow, sweep},
};

const MAX_LENGTH: u64 = 10_000_000;
/// How much of the space-time diagram is printed.
const SHOWN_CELLS: usize = 100;
const SHOWN_STEPS: usize = 30;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Cells in the ring road
    #[arg(long, value_name = "L", default_value = "70", value_parser = number_from(1, MAX_LENGTH))]
    length: u64,
    /// Cars on it [default: 30% of the length]
    #[arg(long, value_name = "K", value_parser = number_from(0, MAX_LENGTH))]
    cars: Option<u64>,
    /// How many steps to run
    #[arg(long, value_name = "N", default_value = "200", value_parser = number_from(1, 1_000_000_000))]
    steps: u64,
    /// The chance that a free car waits a step
    #[arg(long, value_name = "P", default_value = "0", value_parser = chance)]
    slowdown: f64,
    /// For the cars' places and the slowdowns [default: random]
    #[arg(long, value_name = "N", value_parser = any_seed)]
    seed: Option<u64>,
    /// Print the flow at every second per cent of density, from an empty road to a full one
    #[arg(long, conflicts_with = "cars")]
    sweep: bool,
    /// Print that table as CSV
    #[arg(long, requires = "sweep", conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    density: f64,
    flow: f64,
}

#[derive(Serialize)]
struct SweepReport {
    sweep: Vec<SweepPoint>,
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance)).ok_or("Enter a number from 0 to 1, such as 0.25.")
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let seed = self.seed.unwrap_or_else(random::fresh_seed);
        if self.sweep { self.run_sweep(seed, out) } else { self.run_road(seed, out) }
    }

    fn run_sweep(&self, seed: u64, out: &mut impl Write) -> Result<(), CliError> {
        let points = sweep(self.length as usize, self.steps, self.slowdown, seed);
        let bar = progress_bar(points.len() as u64, "densities");
        let points: Vec<_> = points.inspect(|_| bar.inc(1)).collect();
        drop(bar);
        if self.json {
            return Ok(print_json(out, &SweepReport { sweep: points })?);
        }
        let decimals = if self.csv { 6 } else { 3 };
        let header = ["cars", "density", "flow", "theory"].map(str::to_owned);
        let rows = std::iter::once(header).chain(points.iter().map(|point| {
            let [density, flow, theory] =
                [point.density, point.flow, point.theory].map(|value| format!("{value:.decimals$}"));
            [point.cars.to_string(), density, flow, theory]
        }));
        if self.csv {
            return Ok(out.write_all(&table::to_csv(rows))?);
        }
        Ok(rows.into_iter().try_for_each(|row| writeln!(out, "{}", row.map(|cell| format!("{cell:>9}")).concat()))?)
    }

    fn run_road(&self, seed: u64, out: &mut impl Write) -> Result<(), CliError> {
        let (length, cars) = (self.length, self.cars.unwrap_or(self.length * 3 / 10));
        if cars > length {
            let cause = format!("--cars {cars} will not fit on the road; it can be from 0 to {length}");
            return Err(CliError::Usage(cause));
        }
        let mut road = Road::random(length as usize, cars as usize, random::stream(seed, &[]));
        let mut diagram = vec![picture(&road)];
        let bar = progress_bar(self.steps, "steps");
        let flow = measure_flow(&mut road, self.steps, self.slowdown, |road| {
            if diagram.len() <= SHOWN_STEPS {
                diagram.push(picture(road));
            }
            bar.inc(1);
        });
        drop(bar);
        let density = road.density();
        if self.json {
            return Ok(print_json(out, &Report { density, flow })?);
        }
        writeln!(out, "The first steps, one to a line: > is a moving car and # a stopped one.")?;
        writeln!(out, "{}", diagram.join("\n"))?;
        let theory = ideal_flow(density, self.slowdown);
        Ok(writeln!(out, "Density {density:.3}, flow {flow:.3} (in theory {theory:.3})")?)
    }
}

fn picture(road: &Road) -> String {
    let mut cells = vec!['.'; road.length().min(SHOWN_CELLS)];
    for (cell, stopped) in road.cars().take_while(|&(cell, _)| cell < SHOWN_CELLS) {
        cells[cell] = if stopped { '#' } else { '>' };
    }
    cells.into_iter().collect()
}
