//! A run of a puzzle, with its zones, goals and reactions.

use std::ops::RangeInclusive;

use super::{
    encoder::{FRAME_DELAY, Film, Picture, Spec},
    glow::{self, Ink, SCALE, pixels},
};
use crate::{
    look::{
        colours::BoardColours,
        roles::{CellRole, trail},
    },
    puzzle::{level::Aim, run::Run},
};

const STRIDE: u32 = 2;
/// The number of extra frames that show the first generation, so that the pieces can be seen.
const OPENING: u32 = 14;

pub fn film_puzzle(run: Run, generations: RangeInclusive<u32>, colours: &BoardColours) -> Film {
    let (first, last) = generations.into_inner();
    let spec = Spec {
        width: run.level.board.width * SCALE,
        height: run.level.board.height * SCALE,
        palette: glow::palette(colours, CellRole::ALL.map(|role| role.colour(colours))),
        frames: OPENING + (last - first).div_ceil(STRIDE) + 1,
        delay: FRAME_DELAY,
    };
    let mut shown: u32 = 0;
    Film::new(spec, move |frame| {
        draw(frame, &run, last.min(first + STRIDE * shown.saturating_sub(OPENING)));
        shown += 1;
    })
}

fn draw(frame: &mut Picture, run: &Run, now: u32) {
    let ink = |role: CellRole| Ink(role as u8);
    run.level.zones.iter().for_each(|&zone| frame.fill(pixels(zone), ink(CellRole::Piece).at(1)));
    for (cell, freshness) in trail(run, now) {
        glow::draw_trail(frame, cell, ink(CellRole::Plain), freshness * 0.7);
    }
    for &goal in run.level.goals.iter().filter(|goal| goal.aim != Aim::Clear) {
        let role = if goal.aim == Aim::Protect { CellRole::Core } else { CellRole::Target };
        frame.outline(pixels(goal.area).grown(6), ink(role).at(if run.is_hit(goal, now) { 4 } else { 10 }));
    }
    for encounter in &run.encounters {
        glow::draw_flash(frame, encounter.at, ink(CellRole::Piece), now.saturating_sub(encounter.generation));
    }
    glow::draw_cells(frame, run.board(now), |cell| ink(CellRole::of(run, now, cell)));
}
