//! A league's results as text, CSV or JSON.

use std::io::{self, Write};

use serde_json::json;

use crate::{
    cli::participant::Participant,
    league::{League, Pairing, Standing, Table},
    table::{as_text, to_csv},
    text::grouped,
};

fn distinct_names(players: &[Participant]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for player in players {
        let is_shared = players.iter().filter(|other| other.name() == player.name()).count() > 1;
        let name = match player {
            Participant::Bot { command, .. } if is_shared && command.file_name() != command.name() => {
                format!("{} ({})", command.name(), command.file_name())
            }
            _ => player.name().to_owned(),
        };
        let numbered = (2..).map(|number| format!("{name} {number}"));
        names.extend(std::iter::once(name.clone()).chain(numbered).find(|name| !names.contains(name)));
    }
    names
}

pub struct Report {
    names: Vec<String>,
    standings: Vec<Standing>,
    table: Table,
}

impl Report {
    pub fn new(players: &[Participant], table: Table) -> Self {
        Self { names: distinct_names(players), standings: table.standings(), table }
    }

    /// Returns a player's score in per cent against each player, in the order of the standings.
    fn shares(&self, player: usize) -> impl Iterator<Item = Option<f64>> {
        let against = move |other: usize| self.table.results(player, |enemy| enemy == other).share();
        self.standings.iter().map(move |other| Some(100.0 * against(other.player)?))
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max(6);
        writeln!(
            out,
            "    {:width$}{:>15}{:>8}{:>8}{:>8}{:>11}",
            "player", "rating", "won", "drawn", "lost", "forfeited"
        )?;
        for (Standing { player, rating, results }, place) in self.standings.iter().zip(1..) {
            let [wins, draws, losses, forfeits] =
                [results.wins, results.draws, results.losses, results.forfeits].map(grouped);
            let (name, points, error) = (&self.names[*player], rating.points, rating.uncertainty);
            let counts = format!("{wins:>8}{draws:>8}{losses:>8}{forfeits:>11}");
            writeln!(out, "{place:>2}  {name:width$}{points:>9.0} ±{error:>4.0}{counts}")?;
        }
        writeln!(out, "\nEach row's score against each column, in per cent. A draw counts half.\n")?;
        let places: String = (1..=self.names.len()).map(|place| format!("{place:>5}")).collect();
        writeln!(out, "    {:width$}{places}", "")?;
        for (standing, place) in self.standings.iter().zip(1..) {
            let cell = |share: Option<f64>| share.map_or(format!("{:>5}", "-"), |share| format!("{share:>5.0}"));
            let cells: String = self.shares(standing.player).map(cell).collect();
            writeln!(out, "{place:>2}  {:width$}{cells}", self.names[standing.player])?;
        }
        Ok(())
    }

    pub fn to_csv(&self) -> Vec<u8> {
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

    pub fn to_json(&self, league: &League<Participant>) -> serde_json::Value {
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
            "matches": self.table.matches(),
            "players": self.standings.iter().map(player).collect::<Vec<_>>(),
            "pairings": self.table.pairings.iter().map(pairing).collect::<Vec<_>>(),
        })
    }
}
