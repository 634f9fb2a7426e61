//! `beaconfall search`

use std::{
    collections::BTreeMap,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{
    CliError,
    flags::{any_seed, number_from},
    interrupt,
    output::{print_json, progress_bar},
    paths::{self, OutputFile, report_stream},
};
use crate::{
    files::{FileKind, pattern_bytes},
    life::{Rule, Soup, Symmetry},
    random,
    search::{Findings, Recipe, Searcher},
    text::{grouped, path_excerpt},
};

const MILLISECONDS_PER_UPDATE: u32 = 50;
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The rule to search, such as B36/S23 [default: B3/S23]
    #[arg(long, value_parser = Recipe::parse_rule)]
    rule: Option<Rule>,
    /// How many soups the search should hold in all
    #[arg(long, value_name = "N", default_value = "10000", value_parser = number_from(1, 1 << 50))]
    soups: u64,
    /// The same seed gives the same census, on any number of cores [default: a new one]
    #[arg(long, value_name = "N", value_parser = any_seed)]
    seed: Option<u64>,
    /// The side of each soup, in cells [default: 16]
    #[arg(long, value_name = "N", value_parser = number_from(*Recipe::SIZES.start(), *Recipe::SIZES.end()))]
    size: Option<u64>,
    /// The percentage of a soup's cells that are alive [default: 50]
    #[arg(long, value_name = "PERCENT", value_parser = number_from(*Soup::DENSITIES.start(), *Soup::DENSITIES.end()))]
    density: Option<u64>,
    /// The soups' symmetry [default: none]
    #[arg(long, value_enum, ignore_case = true)]
    symmetry: Option<Symmetry>,
    /// Keep the search in this file as it runs, and go on from there if the file exists
    #[arg(long, value_name = "FILE.json")]
    keep: Option<PathBuf>,
    /// Save what was found as a table; - is standard output
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Search nothing, and print this soup as RLE. It needs --seed or --keep
    #[arg(long, value_name = "N", conflicts_with_all = ["soups", "csv", "json"], value_parser = number_from(1, u64::MAX))]
    show_soup: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    rule: String,
    size: u64,
    density: u64,
    symmetry: Symmetry,
    seed: u64,
    soups: u64,
    kept_growing: u64,
    never_settled: u64,
    /// Why the search ended before it had all its soups, unless that was Ctrl+C.
    stopped: Option<String>,
    census: BTreeMap<&'a str, u64>,
    first_soup: BTreeMap<String, u64>,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let findings = self.findings_so_far()?;
        if let Some(number) = self.show_soup {
            return Ok(out.write_all(&pattern_bytes("soup.rle", &findings.recipe().soup_as_pattern(number))?)?);
        }
        let keep = OutputFile::checked("--keep", self.keep.as_deref(), FileKind::SEARCH, None)?;
        if keep.as_ref().is_some_and(OutputFile::is_standard_output) {
            return Err(CliError::Usage("--keep needs a file of its own, and not standard output".to_owned()));
        }
        let csv = OutputFile::checked("--csv", self.csv.as_deref(), FileKind::CSV, None)?;
        keep.iter().zip(&csv).try_for_each(|(keep, csv)| csv.must_differ_from(keep))?;

        interrupt::listen()?;
        let searcher = search(Searcher::new(findings, self.soups), self.soups, keep.as_ref(), out)?;
        let findings = searcher.findings();
        if let Some(target) = &csv {
            target.save(findings.to_csv(), out)?;
        }
        let out = &mut report_stream(out, &[&csv]);
        if self.json { print_json(out, &Report::of(findings)) } else { print_table(out, findings) }?;
        interrupt::check()
    }

    /// Reads the kept search, which the flags must agree with, or starts a new one.
    fn findings_so_far(&self) -> Result<Findings, CliError> {
        let Some(path) = self.keep.as_ref().filter(|path| path.is_file() || self.show_soup.is_some()) else {
            if self.show_soup.is_some() && self.seed.is_none() {
                return Err(CliError::Usage(
                    "--show-soup needs the search's --seed, or its file with --keep".to_owned(),
                ));
            }
            return Ok(Findings::new(self.applied_to(Recipe::usual(Rule::LIFE, random::fresh_seed()))));
        };
        let kept = paths::read(path)?.into_search()?;
        if self.applied_to(kept.recipe()) != kept.recipe() {
            let (name, recipe) = (path_excerpt(path), kept.recipe());
            return Err(CliError::Refused(format!(
                "{name} is a search of {recipe}; keep another search in another file"
            )));
        }
        Ok(kept)
    }

    fn applied_to(&self, Recipe { rule, size, soup }: Recipe) -> Recipe {
        let soup = Soup {
            density: self.density.unwrap_or(soup.density),
            symmetry: self.symmetry.unwrap_or(soup.symmetry),
            seed: self.seed.unwrap_or(soup.seed),
        };
        Recipe { rule: self.rule.unwrap_or(rule), size: self.size.unwrap_or(size), soup }
    }
}

fn search(
    mut searcher: Searcher,
    soups: u64,
    keep: Option<&OutputFile>,
    out: &mut impl Write,
) -> Result<Searcher, CliError> {
    let (bar, mut saved_at) =
        (progress_bar(soups, "soups").with_position(searcher.findings().soups()), None::<Instant>);
    let is_over = |searcher: &Searcher| searcher.is_done() || interrupt::check().is_err();
    let mut is_last = is_over(&searcher);
    while !is_last {
        searcher.advance(MILLISECONDS_PER_UPDATE);
        bar.set_position(searcher.findings().soups());
        is_last = is_over(&searcher);
        if let Some(file) = keep.filter(|_| is_last || saved_at.is_none_or(|time| time.elapsed() > SAVE_INTERVAL)) {
            file.save(searcher.findings().to_json().into_bytes(), out)?;
            saved_at = Some(Instant::now());
        }
    }
    Ok(searcher)
}

impl<'a> Report<'a> {
    fn of(findings: &'a Findings) -> Self {
        let Recipe { rule, size, soup: Soup { density, symmetry, seed } } = findings.recipe();
        let finds = findings.rarest_first();
        Self {
            rule: rule.to_string(),
            size,
            density,
            symmetry,
            seed,
            soups: findings.soups(),
            kept_growing: findings.kept_growing(),
            never_settled: findings.never_settled(),
            stopped: findings.reason_to_stop(),
            census: findings.census().collect(),
            first_soup: finds.iter().filter_map(|find| Some((find.apgcode()?.to_owned(), find.first_soup))).collect(),
        }
    }
}

/// The rarest come last, where a terminal leaves them in view.
fn print_table(out: &mut impl Write, findings: &Findings) -> std::io::Result<()> {
    writeln!(out, "{:>13}  {:>11}  {:<28}apgcode", "count", "first soup", "object")?;
    for find in findings.rarest_first().iter().rev() {
        let (count, first, apgcode) =
            (grouped(find.count), grouped(find.first_soup), find.apgcode().unwrap_or_default());
        writeln!(out, "{}", format!("{count:>13}  {first:>11}  {:<26}  {apgcode}", find.title).trim_end())?;
    }
    writeln!(out, "\nA search of {}\n{}.", findings.recipe(), findings.summary())?;
    findings.reason_to_stop().map_or(Ok(()), |reason| writeln!(out, "The search has stopped: {reason}."))
}
