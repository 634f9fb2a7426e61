//! `beaconfall replay`

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use super::{
    Failure,
    output::{print_json, progress_bar},
};
use crate::{
    duel::{Side, Verdict},
    files,
    film::{DuelCut, film_duel},
    pattern::Pattern,
    text::grouped,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A replay, saved from the window or by `duel --record`
    file: PathBuf,
    /// Stop at this generation [default: the end]
    #[arg(long, value_name = "N")]
    generation: Option<u32>,
    /// Save the board at that generation as a pattern
    #[arg(long, value_name = "FILE.rle")]
    output: Option<PathBuf>,
    /// Save an animation that ends at that generation
    #[arg(long, value_name = "FILE.gif")]
    gif: Option<PathBuf>,
    /// The animation's first generation [default: 0]
    #[arg(long, value_name = "N", requires = "gif")]
    from: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    generation: u32,
    winner: Option<Side>,
}

impl Args {
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let replay = files::open_replay(&self.file)?;
        let timeline = &replay.timeline;
        let cut = DuelCut { from: self.from.unwrap_or(0), to: self.generation.unwrap_or(timeline.length()) };
        for (flag, value, last) in [("--generation", cut.to, timeline.length()), ("--from", cut.from, cut.to)] {
            if value > last {
                return Err(Failure::Refused(format!("{flag} {value} is past the end; it can be from 0 to {last}")));
            }
        }
        let duel = timeline.at(cut.to);
        if let Some(path) = &self.output {
            files::save_pattern(path, &Pattern::of(&duel.position().to_universe(), duel.notes()))?;
        }
        if let Some(path) = &self.gif {
            let bar = progress_bar(1, "frames");
            let progress = |done: u32, frames: u32| {
                bar.set_length(frames.into());
                bar.set_position(done.into());
            };
            files::save_with(path, |file| Ok(film_duel(timeline, cut, file, &progress)?))?;
        }

        let verdict = duel.position().verdict();
        if self.json {
            return Ok(print_json(out, &Report { generation: cut.to, winner: verdict.and_then(Verdict::winner) })?);
        }
        let (players, arena) = (&replay.players, duel.position().arena().name());
        writeln!(out, "{} against {} in the {arena} arena, seed {}", players.left, players.right, duel.seed())?;
        let state = match verdict {
            Some(Verdict::Won(side)) => format!("{} ({side}) has won", players[side]),
            Some(Verdict::Draw) => "a draw".to_owned(),
            None => "not yet decided".to_owned(),
        };
        Ok(writeln!(out, "Generation {}: {state}", grouped(cut.to))?)
    }
}
