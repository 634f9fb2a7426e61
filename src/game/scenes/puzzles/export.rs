//! A level as a file, as a link or on the clipboard, and a run as a GIF.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    PUZZLES,
    actions::CopyLevel,
    state::{Attempt, LevelEditor, Playback, playback::shows_a_level},
};
use crate::{
    files::{FileKind, link::Purpose},
    film::film_puzzle,
    game::{
        platform::clipboard::CopyText,
        shell::{
            files::save_as::SaveAs,
            gif::{GifOffer, GifRange},
            links::{CopyLink, LinkTo},
            prelude::*,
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

/// The level that is being solved or made.
#[derive(SystemParam)]
struct LevelOnShow<'w> {
    scene: Res<'w, State<Scene>>,
    attempt: Option<Res<'w, Attempt>>,
    editor: Res<'w, LevelEditor>,
}

impl LevelOnShow<'_> {
    /// Returns the level if it is fit to share. A draft is taken from the editor, which has its best solution.
    fn finished_level(&self) -> Result<Level, String> {
        let attempt = self.attempt.as_ref().filter(|attempt| **self.scene == PUZZLES && !attempt.is_draft());
        let level = attempt.map_or(self.editor.level(), |attempt| attempt.level());
        match level.check() {
            Ok(()) => Ok(level.clone()),
            Err(LevelError::IllegalPiece(..) | LevelError::Unsolved(_)) => {
                Err("Solve the level once first. In the editor, press Play it".to_owned())
            }
            Err(cause) => Err(cause.to_string()),
        }
    }
}

fn save(_: On<Save>, mut commands: Commands, shown: LevelOnShow) {
    if let Some(level) = commands.report(shown.finished_level()) {
        let stem = id_for(&level.title);
        commands.trigger(SaveAs::new("Save the level", &stem, FileKind::LEVEL, move |_| Ok(level.to_json().into())));
    }
}

fn copy(_: On<CopyLevel>, mut commands: Commands, shown: LevelOnShow) {
    if let Some(level) = commands.report(shown.finished_level()) {
        let news = "Copied the level. Whoever pastes it into the game can play it.".to_owned();
        commands.trigger(CopyText { text: level.to_json(), news });
    }
}

fn link(_: On<CopyLink>, mut commands: Commands, shown: LevelOnShow) {
    if let Some(level) = commands.report(shown.finished_level()) {
        commands.trigger(LinkTo { what: "puzzle", purpose: Purpose::Open, file: level.to_json() });
    }
}

fn offer_gif(_: On<SaveGif>, mut commands: Commands, playback: Res<Playback>, settings: Res<Settings>) {
    let (run, colours) = (playback.run(), &settings.colours().board);
    let (level, pieces, last) = (run.level.clone(), run.pieces.clone(), run.end().into());
    commands.trigger(GifOffer {
        file_stem: id_for(&level.title),
        note: "It shows the whole board, with your pieces.",
        stretch: GifRange::Past { last, suggested: 0..=last },
        object: None,
        film: Arc::new(move |stretch: RangeInclusive<u64>| {
            film_puzzle(Run::new(&level, &pieces), *stretch.start() as u32..=*stretch.end() as u32, colours)
        }),
    });
}
