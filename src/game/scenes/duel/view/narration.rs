//! Chooses which captions are on the board just now.

use bevy::prelude::*;

use super::{calm::is_too_fast, pen::Pen, tide::Wave};
use crate::{
    duel::{News, Side},
    game::{
        scenes::duel::{
            commentary::{Commentator, outcome},
            matches::{Phase, Shown, Story},
        },
        shell::prelude::*,
    },
};

/// The tide is named until this generation.
const FIRST_TIDES: u32 = 500;
/// The blocks that one attack has cost are counted over at most this many generations.
const LONGEST_ATTACK: u32 = 400;

pub fn narrate(
    mut screen: Screen,
    game: Shown,
    story: Shown<&Story>,
    clock: Res<Clock>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    if game.downfall().is_some() || game.phase() == Phase::Over || is_too_fast(&clock) {
        return;
    }
    let pen = Pen { board: BoardPen::new(&mut screen, "captions", &view), position: game.position() };
    let (now, setup) = (game.generation(), game.setup());
    if let Some(wave) = Wave::of(&game, &clock, &settings).filter(|_| now < FIRST_TIDES) {
        pen.tide_name(wave);
    }
    match (game.instant_replay(), game.phase(), game.position().verdict()) {
        (Some(kill), ..) => pen.way_to_the_kill(kill),
        (_, Phase::Aftermath, Some(verdict)) => pen.banner(outcome(&game, verdict, pen.palette)),
        _ if !setup.has_local_person() => pen.doomed_core(),
        _ => {}
    }
    pen.ship_names();
    pen.feats(story.chronicle.feats(now), |side| setup.is_only_local(side.enemy()));
    pen.blocks_spent(game.recent_moves(LONGEST_ATTACK));
    for remark in Side::BOTH.into_iter().filter_map(|side| story.chronicle.remark(side, now)) {
        // A person has marks of their own for the trouble that they are in.
        if !setup.players[remark.side].is_local() || matches!(remark.news, News::LostCore { .. }) {
            pen.remark(remark, &Commentator::new(&game, pen.palette));
        }
    }
}
