//! Saves the match as a replay or a link, or a stretch of it as a GIF.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use crate::{
    duel::PerSide,
    files::{FileKind, link::Purpose},
    film::film_duel,
    game::{
        scenes::duel::{
            DUEL,
            matches::{Match, PlayerKind, Shown},
        },
        shell::{
            files::save_as::SaveAs,
            gif::{GifOffer, GifRange},
            links::{CopyLink, LinkTo},
            prelude::*,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(save_replay.run_if(in_state(DUEL))).add_observer(offer_gif.run_if(in_state(DUEL)));
    app.add_observer(link.run_if(in_state(DUEL)));
}

/// The generations that a GIF is offered with, up to the one on show.
const SUGGESTED_LENGTH: u32 = 400;

fn file_stem(game: &Match) -> String {
    format!("duel-{}", game.setup().seed)
}

fn save_replay(_: On<Save>, mut commands: Commands, game: Shown) {
    let replay = game.to_replay();
    commands.trigger(SaveAs::new("Save the replay", &file_stem(&game), FileKind::REPLAY, move |_| {
        Ok(replay.to_json().into())
    }));
}

fn link(_: On<CopyLink>, mut commands: Commands, game: Shown) {
    let setup = game.setup();
    let can_be_played_on = !setup.is_replay() && !setup.is_online() && !setup.has_player(&PlayerKind::Trainer);
    let goes_on = game.timeline().verdict().is_none() && can_be_played_on;
    let (what, purpose) = if goes_on { ("match", Purpose::Play) } else { ("replay", Purpose::Open) };
    commands.trigger(LinkTo { what, purpose, file: game.to_replay().to_json() });
}

fn offer_gif(_: On<SaveGif>, mut commands: Commands, game: Shown, settings: Res<Settings>) {
    let (timeline, colours) = (game.timeline().clone(), &settings.colours().board);
    let names = PerSide::from_fn(|side| game.name(side));
    let to = game.generation().max(SUGGESTED_LENGTH).min(timeline.length());
    let suggested = to.saturating_sub(SUGGESTED_LENGTH).into()..=to.into();
    commands.trigger(GifOffer {
        file_stem: file_stem(&game),
        note: "It shows the whole arena.",
        stretch: GifRange::Past { last: timeline.length().into(), suggested },
        object: None,
        film: Arc::new(move |stretch: RangeInclusive<u64>| {
            film_duel(timeline.clone(), names.clone(), *stretch.start() as u32..=*stretch.end() as u32, colours)
        }),
    });
}
