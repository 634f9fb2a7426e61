//! `beaconfall life`

use std::{collections::BTreeMap, io::Write, path::PathBuf, task::Poll};

use futures_lite::future::block_on;
use serde::Serialize;

use super::{
    CliError,
    flags::number_from,
    output::{print_json, progress_bar},
    paths::{self, OutputFile, report_stream},
};
use crate::{
    census::Census,
    files::{FileKind, format_extension, pattern_bytes, rule_folders::RuleFolders},
    life::{Area, Automaton, Cell, DEFAULT_MEMORY_MB, Engine, MAX_LEAP, RuleSpec, Runner, Surface, Universe},
    pattern::{Format, Pattern},
    text::{counted, grouped, path_excerpt},
};

/// The number of words that are stepped between updates of the progress bar.
const WORK_PER_UPDATE: u64 = 100_000_000;
/// The width and height of the largest pattern that is printed as a picture.
const PICTURE: (i64, i64) = (78, 40);

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped, zipped or not; - is standard input
    file: PathBuf,
    /// How many more generations to run, such as 1000 or 2^30
    #[arg(long, value_name = "N", default_value = "0", value_parser = number_from(0, MAX_LEAP))]
    generations: u64,
    /// Instead of the file's rule, such as B36/S23, 345/2/4, WireWorld or B3/S23:T100,80
    #[arg(long)]
    rule: Option<String>,
    /// A folder in which to look for .rule files. It may be given more than once
    #[arg(long, value_name = "FOLDER")]
    rules: Vec<PathBuf>,
    /// Save the result, as plaintext for .cells, macrocell for .mc and gzipped for .gz; - is standard output
    #[arg(long, value_name = "FILE.rle")]
    output: Option<PathBuf>,
    /// List the still lifes, oscillators and spaceships that are there at the end
    #[arg(long)]
    census: bool,
    /// How to compute it. The result is the same
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// What HashLife may keep, in megabytes
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEMORY_MB as u64, value_parser = number_from(1, 16_000))]
    memory: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u128,
    rule: String,
    bounds: Option<Area>,
    /// How many there are of each apgcode.
    #[serde(skip_serializing_if = "Option::is_none")]
    census: Option<BTreeMap<String, usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changing_cells: Option<u64>,
}

impl Args {
    fn read_pattern(&self) -> Result<Pattern, CliError> {
        if let Some(folder) = self.rules.iter().find(|folder| !folder.is_dir()) {
            return Err(CliError::Refused(format!("--rules needs a folder, and {} is not one", path_excerpt(folder))));
        }
        let (file, mut folders) = (paths::read(&self.file)?, RuleFolders::of_user());
        folders.own.splice(..0, self.rules.iter().cloned());
        let Some(rule) = &self.rule else { return Ok(file.into_pattern(&folders)?) };
        let mut pattern = file.into_unlinked()?;
        let spec = folders.beside(&self.file).read_spec(rule).map_err(|error| CliError::Refused(error.to_string()))?;
        let draft = pattern.draft();
        if draft.spec.surface == Surface::Plane && spec.surface != Surface::Plane {
            draft.cells = draft.cells.to_shape()?.centred_on(Cell::default()).into();
        }
        Ok(pattern.under(spec))
    }

    fn check_engine(&self, spec: &RuleSpec) -> Result<(), CliError> {
        let cause = match self.engine {
            Engine::HashLife if spec.surface != Surface::Plane => {
                format!("HashLife runs only on the open plane, and {spec} is bounded")
            }
            Engine::HashLife if !spec.rule.has_hashlife() => format!("HashLife cannot run {spec}; leave out --engine"),
            _ => return Ok(()),
        };
        Err(CliError::Refused(cause))
    }

    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let pattern = self.read_pattern()?;
        let output = OutputFile::checked("--output", self.output.as_deref(), FileKind::PATTERN, None)?;
        self.check_engine(&pattern.spec)?;
        let universe = pattern.to_universe()?;
        let format = output.as_ref().map(|target| Format::for_extension(format_extension(target.path()).as_deref()));
        // Marks are slow to run, and change nothing else, so they go unless they will be saved.
        let drops_marks = universe.rule.has_marks() && matches!(format, None | Some(Format::Plaintext));
        let marks = drops_marks.then(|| "dropped the marks on its cells".to_owned());
        if let (Some(target), Some(loss)) = (&output, pattern.losses(&universe).first().or(marks.as_ref())) {
            let explain = |refusal| CliError::Refused(format!("this run has {loss}. {refusal}"));
            target.must_not_replace(&self.file).map_err(explain)?;
        }
        for warning in pattern.warnings(&universe) {
            writeln!(std::io::stderr(), "warning: {warning}")?;
        }
        drop(pattern.cells);
        let universe = if drops_marks { universe.unmarked().into_owned() } else { universe };

        let universe = run(Runner::new(self.engine, self.memory as usize), universe, self.generations)?;
        if let Some(target) = &output {
            target.save(pattern_bytes(target.path(), &Pattern::of(&universe, pattern.notes.clone()))?, out)?;
        }
        let out = &mut report_stream(out, &[&output]);
        let census = self.census.then(|| block_on(Census::take(&universe))).transpose();
        let census = census.map_err(|limit| CliError::Refused(limit.to_string()))?;
        let counts =
            |census: &Census| census.kinds.iter().map(|kind| (kind.apgcode().to_owned(), kind.places.len())).collect();
        // The report is of the live cells, whatever marks there are.
        let board = if universe.rule.has_marks() { universe.with_rule(Automaton::LIFE)?.board } else { universe.board };
        let report = Report {
            generation: universe.generation,
            population: board.population(),
            rule: pattern.spec.to_string(),
            bounds: board.bounds(),
            census: census.as_ref().map(counts),
            changing_cells: census.as_ref().map(|census| census.changing_cells),
        };
        if self.json {
            return Ok(print_json(out, &report)?);
        }
        if let Some(name) = &pattern.notes.name {
            writeln!(out, "{name}")?;
        }
        let population = counted(report.population, "live cell");
        writeln!(out, "Generation {} under {}: {population}", grouped(report.generation), report.rule)?;
        let Some(bounds) = report.bounds else { return Ok(()) };
        writeln!(out, "{} wide and {} tall, from ({}, {})", bounds.width, bounds.height, bounds.x, bounds.y)?;
        let has_letters = universe.rule.states() > 2 && !universe.rule.has_marks();
        if bounds.width <= PICTURE.0 && bounds.height <= PICTURE.1 {
            for y in bounds.rows() {
                let symbol = |x| symbol_of(board.state(Cell::new(x, y)), has_letters);
                writeln!(out, "{}", bounds.columns().map(symbol).collect::<String>())?;
            }
        }
        census.map_or(Ok(()), |census| Ok(print_census(out, &census)?))
    }
}

/// States have the letters that they have in RLE, as far as one letter goes.
fn symbol_of(state: u8, has_letters: bool) -> char {
    match state {
        0 => '.',
        _ if !has_letters => 'O',
        1..=24 => (b'A' + state - 1).into(),
        _ => '#',
    }
}

fn print_census(out: &mut impl Write, census: &Census) -> std::io::Result<()> {
    writeln!(out, "\n{:>9}  {:<28}apgcode", "count", "object")?;
    for kind in &census.kinds {
        writeln!(out, "{:>9}  {:<26}  {}", grouped(kind.places.len() as u64), kind.title(), kind.apgcode())?;
    }
    if census.changing_cells > 0 {
        writeln!(out, "Still changing, and not counted: {}", counted(census.changing_cells, "cell"))?;
    }
    Ok(())
}

fn run(runner: Runner, universe: Universe, generations: u64) -> Result<Universe, CliError> {
    let (bar, mut leap) = (progress_bar(generations, "generations"), runner.leap(universe, generations));
    let outcome = loop {
        match leap.advance(WORK_PER_UPDATE) {
            Poll::Ready(outcome) => break outcome,
            Poll::Pending => bar.set_position((leap.progress() * generations as f64) as u64),
        }
    };
    let (universe, _) = leap.finish();
    outcome.map_err(|limit| CliError::Refused(format!("at generation {}, {limit}", universe.generation)))?;
    Ok(universe)
}
