//! `beaconfall league`

mod report;

use std::io::Write;

use strum::VariantArray;

use self::report::Report;
use super::{
    CliError,
    flags::{any_seed, arena_parser, number_from},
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
    /// Where they fight
    #[arg(long, value_name = "NAME", default_value = "arsenal", value_parser = arena_parser())]
    arena: &'static Arena,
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
    #[arg(long)]
    csv: bool,
}

impl Args {
    pub(super) fn run(mut self, out: &mut impl Write) -> Result<(), CliError> {
        if self.ais.len() + self.bots.len() < 2 {
            let is_suited = |ai: &Strategy| !ai.searches() && (self.arena.has_fleets() || !ai.is_for_fleets());
            let others = Strategy::VARIANTS.iter().copied().filter(|ai| is_suited(ai) && !self.ais.contains(ai));
            self.ais.extend(others.collect::<Vec<_>>());
        } else if self.ais.len() + self.bots.len() > MOST_PLAYERS {
            return Err(CliError::Usage(format!("a league takes at most {MOST_PLAYERS} players")));
        }
        let bots = self.bots.into_iter().map(|command| Participant::bot(command, None));
        let players: Vec<_> = self.ais.into_iter().map(Participant::Ai).chain(bots).collect();
        let seed = self.seed.unwrap_or_else(random::fresh_seed);
        let league = League { arena: self.arena, players: &players, seed, matches: self.matches as u32 };
        let bar = progress_bar(league.total_matches(), "matches");
        let table = league.play(|players, timeline| {
            report_forfeits(players, timeline, &bar);
            bar.inc(1);
        });
        drop(bar);

        let report = Report::new(&players, table);
        if self.csv {
            return Ok(out.write_all(&report.to_csv())?);
        } else if self.json {
            return Ok(print_json(out, &report.to_json(&league))?);
        }
        let (arena, matches) = (self.arena.name(), grouped(league.total_matches()));
        writeln!(out, "{matches} matches in the {arena} arena, from seed {seed}\n")?;
        Ok(report.print(out)?)
    }
}
