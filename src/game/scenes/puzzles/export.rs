//! A level as a file, as a link or on the clipboard, and a run as a GIF.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use super::playback::{Playback, shows_a_level};
use crate::{
    files::{FileKind, link::Purpose},
    film::film_puzzle,
    game::{
        platform::{
            clipboard::CopyText,
            notice::{Notice, Report},
        },
        shell::{
            action::{Action, Shortcut::Command},
            files::save_as::SaveAs,
            gif::{GifOffer, Stretch},
            links::{CopyLink, LinkTo},
            scene::{Save, SaveGif},
            settings::Settings,
        },
    },
    puzzle::{
        level::{Level, LevelError, id_for},
        run::Run,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(save.run_if(shows_a_level)).add_observer(copy.run_if(shows_a_level));
    app.add_observer(offer_gif.run_if(shows_a_level)).add_observer(link.run_if(shows_a_level));
}

#[derive(Event)]
struct CopyLevel;

pub static COPY_LEVEL: Action = Action::new("Copy the level", &[Command("C")], |world| world.trigger(CopyLevel));

/// A draft takes its solution from the win that is on show.
fn finished_level(playback: &Playback) -> Result<Level, String> {
    let Run { level, pieces, .. } = playback.run();
    let solution = if level.solution.is_empty() && playback.is_won() { pieces } else { &level.solution };
    let level = Level { solution: solution.clone(), ..level.clone() };
    match level.check() {
        Ok(()) => Ok(level),
        Err(LevelError::Foul(..) | LevelError::Unsolved(_)) => {
            Err("Solve the level once first. In the editor, press Play it".to_owned())
        }
        Err(cause) => Err(cause.to_string()),
    }
}

fn save(_: On<Save>, mut commands: Commands, playback: Res<Playback>) {
    if let Some(level) = commands.report(finished_level(&playback)) {
        let stem = id_for(&level.title);
        commands.trigger(SaveAs::new("Save the level", &stem, FileKind::LEVEL, move |_| Ok(level.to_json().into())));
    }
}

fn copy(_: On<CopyLevel>, mut commands: Commands, playback: Res<Playback>) {
    if let Some(level) = commands.report(finished_level(&playback)) {
        commands.trigger(CopyText(level.to_json()));
        commands
            .trigger(Notice::news("Copied the level. Whoever pastes it into the game can play it.").about("clipboard"));
    }
}

fn link(_: On<CopyLink>, mut commands: Commands, playback: Res<Playback>) {
    if let Some(level) = commands.report(finished_level(&playback)) {
        commands.trigger(LinkTo { what: "puzzle", purpose: Purpose::Open, file: level.to_json() });
    }
}

fn offer_gif(_: On<SaveGif>, mut commands: Commands, playback: Res<Playback>, settings: Res<Settings>) {
    let (run, colours) = (playback.run(), &settings.colours().board);
    let (level, pieces, last) = (run.level.clone(), run.pieces.clone(), run.end().into());
    commands.trigger(GifOffer {
        file_stem: id_for(&level.title),
        note: "It shows the whole board, with your pieces.",
        stretch: Stretch::Past { last, suggested: 0..=last },
        film: Arc::new(move |stretch: RangeInclusive<u64>| {
            film_puzzle(Run::new(&level, &pieces), *stretch.start() as u32..=*stretch.end() as u32, colours)
        }),
    });
}
