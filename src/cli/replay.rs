//! `beaconfall replay`

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use super::{
    CliError,
    flags::number_from,
    output::{print_json, progress_bar},
    paths::{self, OutputFile, report_stream},
    story,
};
use crate::{
    duel::{PerSide, Replay, Side, Verdict},
    files::{FileKind, pattern_bytes},
    film::{Film, film_duel},
    look::colours::BoardColours,
    pattern::Pattern,
    text::grouped,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// A replay, saved from the window or by `duel --record`; - is standard input
    file: PathBuf,
    /// Stop at this generation [default: the end]
    #[arg(long, value_name = "N", value_parser = number_from(0, u32::MAX.into()))]
    generation: Option<u64>,
    /// Save the board at that generation as a pattern
    #[arg(long, value_name = "FILE.rle")]
    output: Option<PathBuf>,
    /// Save an animation that ends at that generation
    #[arg(long, value_name = "FILE.gif")]
    gif: Option<PathBuf>,
    /// The animation's first generation [default: 0]
    #[arg(long, value_name = "N", requires = "gif", value_parser = number_from(0, u32::MAX.into()))]
    from: Option<u64>,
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
    pub(super) fn run(self, out: &mut impl Write) -> Result<(), CliError> {
        let replay = paths::read(&self.file)?.into_replay()?;
        let output = OutputFile::checked("--output", self.output.as_deref(), FileKind::PATTERN, Some(&self.file))?;
        let gif = OutputFile::checked("--gif", self.gif.as_deref(), FileKind::GIF, Some(&self.file))?;
        if let (Some(output), Some(gif)) = (&output, &gif) {
            output.must_differ_from(gif)?;
        }
        let timeline = &replay.timeline;
        let last = up_to("--generation", self.generation, timeline.length())?.unwrap_or(timeline.length());
        let first = up_to("--from", self.from, last)?.unwrap_or(0);

        let duel = timeline.at(last);
        if let Some(target) = &output {
            let pattern = Pattern::of(&duel.position().to_universe(), duel.notes());
            target.save(pattern_bytes(target.path(), &pattern)?, out)?;
        }
        if let Some(target) = &gif {
            target.save(
                finish(film_duel(timeline.clone(), replay.players.clone(), first..=last, &BoardColours::NIGHT)),
                out,
            )?;
        }

        let out = &mut report_stream(out, &[&output, &gif]);
        let verdict = duel.position().verdict();
        if self.json {
            return Ok(print_json(out, &Report { generation: last, winner: verdict.and_then(Verdict::winner) })?);
        }
        let players =
            PerSide::from_fn(|side| Replay::typed_name(&replay.players[side]).unwrap_or(&replay.players[side]));
        let arena = duel.position().arena().name();
        writeln!(out, "{} against {} in the {arena} arena, seed {}", players.left, players.right, duel.seed())?;
        story::tell(out, timeline, &story::distinct_names(players), last)?;
        let state = match verdict {
            Some(Verdict::Won(side)) => format!("{} ({side}) has won", players[side]),
            Some(Verdict::Draw) => "a draw".to_owned(),
            None => "not yet decided".to_owned(),
        };
        writeln!(out, "Generation {}: {state}", grouped(last))?;
        for side in Side::BOTH.into_iter().filter(|_| verdict.is_some()) {
            if let Some(reason) = &timeline.forfeits()[side] {
                writeln!(out, "{} ({side}) forfeited: {reason}", players[side])?;
            }
        }
        Ok(())
    }
}

fn up_to(flag: &str, generation: Option<u64>, last: u32) -> Result<Option<u32>, CliError> {
    match generation {
        Some(generation) if generation > last.into() => {
            Err(CliError::Refused(format!("{flag} {generation} is past the end; it can be from 0 to {last}")))
        }
        _ => Ok(generation.map(|generation| generation as u32)),
    }
}

fn finish(mut film: Film) -> Vec<u8> {
    let bar = progress_bar(film.frames().into(), "frames");
    while !film.is_complete() {
        film.add_frame();
        bar.inc(1);
    }
    film.into_bytes()
}
