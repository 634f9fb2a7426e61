//! `beaconfall traffic`

use std::io::Write;

use serde::Serialize;

use super::{
    Failure,
    flags::number_from,
    output::{print_json, progress_bar},
};
use crate::{
    random,
    traffic::{Road, ideal_flow, measure_flow},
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
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    density: f64,
    flow: f64,
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance)).ok_or("Enter a number from 0 to 1, such as 0.25.")
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (length, cars) = (self.length, self.cars.unwrap_or(self.length * 3 / 10));
        if cars > length {
            return Err(Failure::Usage(format!(
                "--cars {cars} will not fit on the road; it can be from 0 to {length}"
            )));
        }
        let rng = random::stream(self.seed.unwrap_or_else(random::fresh_seed), &[]);
        let mut road = Road::random(length as usize, cars as usize, rng);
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
        writeln!(
            out,
            "The first steps, one to a line: > is a moving car and # a stopped one.\n{}",
            diagram.join("\n")
        )?;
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
