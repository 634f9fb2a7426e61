//! `beaconfall league`

use std::io::{self, Write};

use serde_json::json;

use super::{
    Failure,
    contender::{Contender, report_forfeits},
    flags::{any_seed, arena_parser, number_from},
    output::{print_json, progress_bar},
};
use crate::{
    bot::BotCommand,
    duel::{Arena, Strategy},
    league::{League, Pairing, Standing, Table},
    random,
    table::{as_text, to_csv},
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
    pub(super) fn run(mut self, out: &mut impl Write) -> Result<(), Failure> {
        if self.ais.len() + self.bots.len() < 2 {
            let others = Strategy::ALL.into_iter().filter(|ai| !ai.searches() && !self.ais.contains(ai));
            self.ais.extend(others.collect::<Vec<_>>());
        } else if self.ais.len() + self.bots.len() > MOST_PLAYERS {
            return Err(Failure::Usage(format!("a league takes at most {MOST_PLAYERS} players")));
        }
        let bots = self.bots.into_iter().map(|command| Contender::bot(command, None));
        let players: Vec<_> = self.ais.into_iter().map(Contender::Ai).chain(bots).collect();
        let seed = self.seed.unwrap_or_else(random::fresh_seed);
        let league = League { arena: self.arena, players: &players, seed, matches: self.matches as u32 };
        let bar = progress_bar(league.total_matches(), "matches");
        let table = league.play(|players, timeline| {
            report_forfeits(players, timeline, &bar);
            bar.inc(1);
        });
        drop(bar);

        let report = Report { names: distinct_names(&players), standings: table.standings(), table };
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

fn distinct_names(players: &[Contender]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for player in players {
        let has_namesake = players.iter().filter(|other| other.name() == player.name()).count() > 1;
        let name = match player {
            Contender::Bot { command, .. } if has_namesake && command.first_name() != command.name() => {
                format!("{} ({})", command.name(), command.first_name())
            }
            _ => player.name().to_owned(),
        };
        let numbered = (2..).map(|number| format!("{name} {number}"));
        names.extend(std::iter::once(name.clone()).chain(numbered).find(|name| !names.contains(name)));
    }
    names
}

struct Report {
    names: Vec<String>,
    standings: Vec<Standing>,
    table: Table,
}

impl Report {
    /// In per cent, against each player in the order of the standings.
    fn shares(&self, player: usize) -> impl Iterator<Item = Option<f64>> {
        let against = move |other: usize| 100.0 * self.table.results(player, |enemy| enemy == other).share();
        self.standings.iter().map(move |other| (other.player != player).then(|| against(other.player)))
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max(6);
        writeln!(
            out,
            "    {:width$}{:>15}{:>8}{:>8}{:>8}{:>11}",
            "player", "rating", "won", "drawn", "lost", "forfeited"
        )?;
        for (Standing { player, rating, results }, place) in self.standings.iter().zip(1..) {
            let [wins, draws, losses, forfeits] =
                [results.wins, results.draws, results.losses, results.forfeits].map(grouped);
            let (name, points, doubt) = (&self.names[*player], rating.points, rating.uncertainty);
            writeln!(
                out,
                "{place:>2}  {name:width$}{points:>9.0} ±{doubt:>4.0}{wins:>8}{draws:>8}{losses:>8}{forfeits:>11}"
            )?;
        }
        writeln!(out, "\nEach row's score against each column, in per cent. A draw counts half.\n")?;
        writeln!(
            out,
            "    {:width$}{}",
            "",
            (1..=self.names.len()).map(|place| format!("{place:>5}")).collect::<String>()
        )?;
        for (standing, place) in self.standings.iter().zip(1..) {
            let cell = |share: Option<f64>| share.map_or(format!("{:>5}", "-"), |share| format!("{share:>5.0}"));
            writeln!(
                out,
                "{place:>2}  {:width$}{}",
                self.names[standing.player],
                self.shares(standing.player).map(cell).collect::<String>()
            )?;
        }
        Ok(())
    }

    fn to_csv(&self) -> Vec<u8> {
        let titles = ["player", "rating", "uncertainty", "wins", "draws", "losses", "forfeits"].map(str::to_owned);
        let opponents = self.standings.iter().map(|other| format!("% against {}", self.names[other.player]));
        let row = |Standing { player, rating, results }: &Standing| {
            let first =
                [as_text(&self.names[*player]), format!("{:.0}", rating.points), format!("{:.0}", rating.uncertainty)];
            let counts = [results.wins, results.draws, results.losses, results.forfeits].map(|count| count.to_string());
            let shares = self.shares(*player).map(|share| share.map(|share| format!("{share:.1}")).unwrap_or_default());
            first.into_iter().chain(counts).chain(shares).collect::<Vec<_>>()
        };
        to_csv([titles.into_iter().chain(opponents).collect()].into_iter().chain(self.standings.iter().map(row)))
    }

    fn to_json(&self, league: &League<Contender>) -> serde_json::Value {
        let player = |Standing { player, rating, results }: &Standing| {
            json!({
                "name": self.names[*player],
                "rating": rating.points.round() as i64,
                "uncertainty": rating.uncertainty.round() as i64,
                "wins": results.wins,
                "draws": results.draws,
                "losses": results.losses,
                "forfeits": results.forfeits,
            })
        };
        let pairing = |Pairing { players, tally }: &Pairing| {
            json!({
                "left": self.names[players.left],
                "right": self.names[players.right],
                "left_wins": tally.left_wins,
                "right_wins": tally.right_wins,
                "draws": tally.draws,
            })
        };
        json!({
            "arena": league.arena.name(),
            "seed": league.seed,
            "matches": league.total_matches(),
            "players": self.standings.iter().map(player).collect::<Vec<_>>(),
            "pairings": self.table.pairings.iter().map(pairing).collect::<Vec<_>>(),
        })
    }
}
