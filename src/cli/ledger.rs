//! What `duel` and `league` can note of each match: a line about it, and its replay if it was a loss.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use serde::Serialize;

use super::{CliError, participant::Participant};
use crate::{
    duel::{Downfall, PerSide, Reason, Side, Timeline, Verdict},
    files::{FileError, disk},
    lock::locked,
    text::{counted, grouped, path_excerpt, slug},
};

const MOST_LINES: u64 = 100_000;
const MOST_REPLAYS: usize = 100;

#[derive(clap::Args)]
pub struct LedgerArgs {
    /// Also print each match's seed, shots, blocks and cause of loss
    #[arg(long)]
    each: bool,
    /// Save up to 100 matches that a bot or a design lost, as replays. With neither, any loss counts
    #[arg(long, value_name = "FOLDER")]
    keep_losses: Option<PathBuf>,
}

pub struct Ledger {
    args: LedgerArgs,
    keeps_any_loss: bool,
    lines: Mutex<Vec<Line>>,
    /// The number of replays that have been saved, or why one could not be.
    saved: Mutex<Result<usize, FileError>>,
}

#[derive(Serialize)]
pub struct Line {
    seed: u64,
    players: PerSide<String>,
    generations: u32,
    winner: Option<Side>,
    shots: PerSide<usize>,
    blocks: PerSide<usize>,
    cause: Option<&'static str>,
    fatal_ship: Option<&'static str>,
    #[serde(skip)]
    explanation: String,
}

impl Ledger {
    pub fn new(args: LedgerArgs, players: &[Participant], matches: u64) -> Result<Self, CliError> {
        if args.each && matches > MOST_LINES {
            return Err(CliError::Usage(format!("--each takes at most {} matches", grouped(MOST_LINES))));
        } else if let Some(folder) = &args.keep_losses {
            std::fs::create_dir_all(folder).map_err(|error| FileError::saving(folder, error))?;
            disk::check_destination(&free_name(folder, "loss"))?;
        }
        let keeps_any_loss = !players.iter().any(Participant::is_users);
        Ok(Self { args, keeps_any_loss, lines: Mutex::default(), saved: Mutex::new(Ok(0)) })
    }

    pub fn note(&self, players: PerSide<&Participant>, timeline: &Timeline) {
        if self.args.each {
            let line = Line::of(players, timeline);
            locked(&self.lines).push(line);
        }
        let loser = timeline.verdict().and_then(Verdict::winner).map(|winner| players[winner.enemy()]);
        if let Some(folder) = &self.args.keep_losses
            && loser.is_some_and(|loser| self.keeps_any_loss || loser.is_users())
            && let saved = &mut *locked(&self.saved)
            && let Ok(count @ ..MOST_REPLAYS) = *saved
        {
            let [left, right] = Side::BOTH.map(|side| slug(players[side].name(), "player"));
            let path = free_name(folder, &format!("{left}-{right}-{}", timeline.latest().seed()));
            *saved = disk::save(&path, Participant::replay(players, timeline).to_json().into()).map(|()| count + 1);
        }
    }

    /// Returns the lines in the order of their seeds, if they were asked for.
    pub fn take_lines(&self) -> Option<Vec<Line>> {
        let mut lines = std::mem::take(&mut *locked(&self.lines));
        lines.sort_by_cached_key(|line| (line.players.left.clone(), line.players.right.clone(), line.seed));
        self.args.each.then_some(lines)
    }

    pub fn print_lines(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(lines) = self.take_lines() else { return Ok(()) };
        for Line { seed, players, generations, shots, blocks, explanation, .. } in lines {
            let [left, right] = Side::BOTH.map(|side| {
                let (shots, blocks) = (counted(shots[side] as u64, "shot"), counted(blocks[side] as u64, "block"));
                format!("{} ({shots}, {blocks})", players[side])
            });
            writeln!(
                out,
                "Seed {seed}: {left} against {right}, {}. {explanation}",
                counted(generations, "generation")
            )?;
        }
        writeln!(out)
    }

    /// Says on standard error how many replays were saved, or fails if one could not be.
    pub fn close(self) -> Result<(), CliError> {
        let count = std::mem::replace(&mut *locked(&self.saved), Ok(0))?;
        if let Some(folder) = self.args.keep_losses.map(path_excerpt) {
            let most = if count == MOST_REPLAYS { ", which is the most that are kept" } else { "" };
            writeln!(io::stderr(), "Saved {} in {folder}{most}", counted(count as u64, "replay"))?;
        }
        Ok(())
    }
}

/// A replay from an earlier run is never written over.
fn free_name(folder: &Path, stem: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut paths = [stem.to_owned()].into_iter().chain(numbered).map(|stem| folder.join(stem + ".json"));
    paths.find(|path| path.symlink_metadata().is_err()).expect("numbers do not run out")
}

impl Line {
    fn of(players: PerSide<&Participant>, timeline: &Timeline) -> Self {
        let (end, winner) = (timeline.latest().position(), timeline.verdict().and_then(Verdict::winner));
        let (players, names) = (PerSide::from_fn(|side| players[side].name().to_owned()), distinct(players));
        let is_kill = timeline.falls().last().is_some_and(|fall| fall.generation == timeline.length());
        let downfall =
            (is_kill && winner.is_some() && !timeline.is_forfeited()).then(|| Downfall::of(timeline)).flatten();
        let (cause, explanation) = match (winner.map(Side::enemy), &downfall) {
            (None, _) => (None, "A draw.".to_owned()),
            (Some(loser), _) if let Some(reason) = &timeline.forfeits()[loser] => {
                (Some("forfeit"), format!("{} forfeited: {reason}", names[loser]))
            }
            (Some(loser), None) => (Some("time"), format!("{} was behind on cores when time was up.", names[loser])),
            (_, Some(downfall)) => (Some(word_for(downfall.reason)), downfall.in_short(&names, end)),
        };
        Self {
            seed: timeline.latest().seed(),
            players,
            generations: timeline.length(),
            winner,
            shots: PerSide::from_fn(|side| timeline.totals(side).0),
            blocks: PerSide::from_fn(|side| timeline.totals(side).1),
            cause,
            fatal_ship: downfall.and_then(|downfall| Some(downfall.fatal_shot?.action.card().name())),
            explanation,
        }
    }
}

fn distinct(players: PerSide<&Participant>) -> PerSide<String> {
    super::story::distinct_names(PerSide::from_fn(|side| players[side].name()))
}

fn word_for(reason: Reason) -> &'static str {
    match reason {
        Reason::Overtime => "overtime",
        Reason::RanOut { .. } => "ran_out",
        Reason::FedIt { .. } => "fed_it",
        Reason::Unanswered => "unanswered",
    }
}
