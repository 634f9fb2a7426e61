//! `beaconfall duel`

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use super::{
    CliError,
    flags::{any_seed, arena_parser, number_from},
    interrupt::{self, IS_INTERRUPTED},
    ledger::{Ledger, LedgerArgs, Line},
    output::{print_json, progress_bar},
    participant::{Participant, report_forfeits},
    paths::{OutputFile, report_stream},
};
use crate::{
    bot::BotCommand,
    duel::{Arena, PerSide, Series, Side, Strategy, Tally},
    files::FileKind,
    random,
    text::grouped,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The AI on the left
    #[arg(long, value_name = "AI", default_value = "classic")]
    left: Strategy,
    /// The AI on the right
    #[arg(long, value_name = "AI", default_value = "classic")]
    right: Strategy,
    /// A program to play on the left instead, such as "python3 mine.py"
    #[arg(long, value_name = "COMMAND", conflicts_with = "left")]
    left_bot: Option<BotCommand>,
    /// The same on the right
    #[arg(long, value_name = "COMMAND", conflicts_with = "right")]
    right_bot: Option<BotCommand>,
    /// A design to play on the left instead: its file, or a file with its link
    #[arg(long, value_name = "FILE", conflicts_with_all = ["left", "left_bot", "left_fleet"])]
    left_design: Option<PathBuf>,
    /// The same on the right
    #[arg(long, value_name = "FILE", conflicts_with_all = ["right", "right_bot", "right_fleet"])]
    right_design: Option<PathBuf>,
    /// Where they fight [default: standard, or with a design fleet]
    #[arg(long, value_name = "NAME", value_parser = arena_parser())]
    arena: Option<&'static Arena>,
    /// The left side's ships in the fleet arena, with commas between [default: drawn by the seed]
    #[arg(long, value_name = "SHIPS", value_delimiter = ',')]
    left_fleet: Vec<String>,
    /// The same on the right
    #[arg(long, value_name = "SHIPS", value_delimiter = ',')]
    right_fleet: Vec<String>,
    /// Match i has the seed N + i [default: random]
    #[arg(long, value_name = "N", value_parser = any_seed)]
    seed: Option<u64>,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value = "1", value_parser = number_from(1, 10_000_000))]
    matches: u64,
    /// Save the match as a replay; - is standard output
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    ledger: LedgerArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    tally: Tally,
    seed: u64,
    /// It is printed only where a bot plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeits: Option<PerSide<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    each: Option<Vec<Line>>,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        if self.record.is_some() && self.matches > 1 {
            return Err(CliError::Usage("--record takes one match, so it cannot go with --matches".into()));
        }
        let designs = [&self.left_design, &self.right_design];
        let usual = if designs.iter().any(|path| path.is_some()) { Arena::fleet() } else { Arena::standard() };
        let mut arena = self.arena.unwrap_or(usual).clone();
        for (side, ships) in [(Side::Left, self.left_fleet), (Side::Right, self.right_fleet)] {
            if !ships.is_empty() {
                let names = ships.iter().map(|name| name.trim().to_lowercase()).collect();
                arena = arena
                    .with_fleet(side, names)
                    .map_err(|cause| CliError::Usage(format!("--{side}-fleet: {cause}")))?;
            }
        }
        let record = OutputFile::checked("--record", self.record.as_deref(), FileKind::REPLAY, None)?;
        for (target, design) in
            record.iter().flat_map(|target| designs.into_iter().flatten().map(move |it| (target, it)))
        {
            target.must_not_replace(design)?;
        }
        let seed = self.seed.unwrap_or_else(random::fresh_seed);
        let bar = progress_bar(self.matches, "matches");
        let has_bot = self.left_bot.is_some() || self.right_bot.is_some();
        let seat = |ai: Strategy, bot, design: &Option<PathBuf>| match (bot, design) {
            (Some(command), _) => Ok(Participant::bot(command, (self.matches == 1).then(|| bar.clone()))),
            (_, Some(path)) => Participant::design(path),
            _ => Ok(ai.into()),
        };
        let seats = [seat(self.left, self.left_bot, designs[0])?, seat(self.right, self.right_bot, designs[1])?];
        let (players, ledger) =
            (PerSide::from_fn(|side| &seats[side as usize]), Ledger::new(self.ledger, &seats, self.matches)?);
        interrupt::listen()?;
        let recording = std::sync::OnceLock::new();
        let series = Series { arena: &arena, players, seed, matches: self.matches as u32 };
        let tally = series.play(&IS_INTERRUPTED, |timeline| {
            recording.get_or_init(|| Participant::replay(players, timeline));
            report_forfeits(players, timeline, &bar);
            ledger.note(players, timeline);
            bar.inc(1);
        });
        bar.finish_and_clear();
        let replay = recording.into_inner().ok_or(CliError::Interrupted)?;
        record.iter().try_for_each(|target| target.save(replay.to_json().into(), out))?;
        let out = &mut report_stream(out, &[&record]);
        if self.json {
            let (forfeits, each) = (has_bot.then_some(tally.forfeits), ledger.take_lines());
            print_json(out, &Report { forfeits, tally, seed, each })?;
        } else {
            ledger.print_lines(out)?;
            print_tally(out, &series, &tally)?;
        }
        ledger.close().and(interrupt::check())
    }
}

fn print_tally(out: &mut impl Write, series: &Series<&Participant>, tally: &Tally) -> std::io::Result<()> {
    let Series { arena, players, seed, matches } = *series;
    writeln!(
        out,
        "{} against {} in the {} arena, seed {seed}",
        players.left.name(),
        players.right.name(),
        arena.name()
    )?;
    if tally.matches < matches {
        writeln!(out, "Interrupted after {} of {} matches", grouped(tally.matches), grouped(matches))?;
    }
    let name = |side: Side| format!("{} ({side})", players[side].name());
    let rows = [
        (name(Side::Left) + " wins", tally.left_wins),
        (name(Side::Right) + " wins", tally.right_wins),
        ("draws".into(), tally.draws),
    ];
    let forfeits = Side::BOTH.map(|side| (name(side) + " forfeits", tally.forfeits[side]));
    let rows: Vec<_> = rows.into_iter().chain(forfeits.into_iter().filter(|&(_, count)| count > 0)).collect();
    let width = rows.iter().map(|(label, _)| label.chars().count()).fold(24, usize::max);
    for (label, count) in rows {
        writeln!(
            out,
            "  {label:<width$}{:>10}{:>7.1}%",
            grouped(count),
            100.0 * f64::from(count) / f64::from(tally.matches)
        )?;
    }
    let length = if tally.matches == 1 { "generations" } else { "median generations" };
    writeln!(out, "  {length:<width$}{:>10}", grouped(tally.median_generations))
}
