//! `beaconfall league`

mod report;

use std::{io::Write, path::PathBuf};

use strum::VariantArray;

use self::report::Report;
use super::{
    CliError,
    flags::{any_seed, arena_parser, number_from},
    interrupt::{self, IS_INTERRUPTED},
    ledger::{Ledger, LedgerArgs},
    output::{print_json, progress_bar},
    participant::{Participant, report_forfeits},
};
use crate::{
    bot::BotCommand,
    duel::{Arena, Strategy},
    league::League,
    random,
    text::grouped,
};

const MOST_PLAYERS: usize = 64;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The game's own AIs that take part. With fewer than two players in all, those that do not search join in
    #[arg(value_name = "AI")]
    ais: Vec<Strategy>,
    /// A program that takes part, such as "python3 mine.py". Give it once for each
    #[arg(long = "bot", value_name = "COMMAND")]
    bots: Vec<BotCommand>,
    /// A design that takes part: its file, or a file with its link. Give it once for each
    #[arg(long = "design", value_name = "FILE")]
    designs: Vec<PathBuf>,
    /// Where they fight [default: arsenal, or with a design fleet]
    #[arg(long, value_name = "NAME", value_parser = arena_parser())]
    arena: Option<&'static Arena>,
    /// How many matches each pair plays on each side
    #[arg(long, value_name = "N", default_value = "10", value_parser = number_from(1, 100_000))]
    matches: u64,
    /// Every pair plays the seeds from N up [default: random]
    #[arg(long, value_name = "N", value_parser = any_seed)]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a row for each player, as CSV
    #[arg(long, conflicts_with = "each")]
    csv: bool,
    #[command(flatten)]
    ledger: LedgerArgs,
}

impl Args {
    pub(super) fn run(mut self, out: &mut impl Write) -> Result<(), CliError> {
        let arena = self.arena.unwrap_or(if self.designs.is_empty() { Arena::arsenal() } else { Arena::fleet() });
        let count = self.ais.len() + self.designs.len() + self.bots.len();
        if count < 2 {
            let is_suited = |ai: &Strategy| !ai.searches() && (arena.has_fleets() || !ai.is_for_fleets());
            let others = Strategy::VARIANTS.iter().copied().filter(|ai| is_suited(ai) && !self.ais.contains(ai));
            self.ais.extend(others.collect::<Vec<_>>());
        } else if count > MOST_PLAYERS {
            return Err(CliError::Usage(format!("a league takes at most {MOST_PLAYERS} players")));
        }
        let designs = self.designs.iter().map(|path| Participant::design(path)).collect::<Result<Vec<_>, _>>()?;
        let bots = self.bots.into_iter().map(|command| Participant::bot(command, None));
        let players: Vec<_> = self.ais.into_iter().map(Participant::from).chain(designs).chain(bots).collect();
        let seed = self.seed.unwrap_or_else(random::fresh_seed);
        let league = League { arena, players: &players, seed, matches: self.matches as u32 };
        let ledger = Ledger::new(self.ledger, &players, league.total_matches())?;
        interrupt::listen()?;
        let bar = progress_bar(league.total_matches(), "matches");
        let table = league.play(&IS_INTERRUPTED, |players, timeline| {
            report_forfeits(players, timeline, &bar);
            ledger.note(players, timeline);
            bar.inc(1);
        });
        drop(bar);

        let (matches, report) = (table.matches(), Report::new(&players, table));
        if matches == 0 {
            return Err(CliError::Interrupted);
        } else if self.csv {
            out.write_all(&report.to_csv())?;
        } else if self.json {
            let mut json = report.to_json(&league);
            ledger.take_lines().into_iter().for_each(|lines| json["each"] = serde_json::json!(lines));
            print_json(out, &json)?;
        } else {
            ledger.print_lines(out)?;
            let all = (matches < league.total_matches()).then(|| format!(" of {}", grouped(league.total_matches())));
            let (matches, all) = (grouped(matches), all.unwrap_or_default());
            writeln!(out, "{matches}{all} matches in the {} arena, from seed {seed}\n", arena.name())?;
            report.print(out)?;
        }
        ledger.close().and(interrupt::check())
    }
}
