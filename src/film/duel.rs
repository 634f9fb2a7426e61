//! A stretch of a match, with its trails, danger lines, cores, flashes and names.

use std::ops::RangeInclusive;

use super::{
    encoder::{FRAME_DELAY, Film, MAX_FRAMES, Picture, Spec},
    glow::{self, FLASH, FULL, Ink, SCALE, pixels},
    trails::Trails,
};
use crate::{
    duel::{DuelState, MatchEvent, PerSide, Played, Side, Timeline},
    life::{Area, Cell},
    look::colours::BoardColours,
};

const OWNERS: [Option<Side>; 3] = [Some(Side::Left), Some(Side::Right), None];
/// Generations that Life runs on after the kill.
const TAIL: u32 = 30;
const LONGEST_NAME: usize = 11;

pub fn film_duel(
    timeline: Timeline,
    names: PerSide<String>,
    generations: RangeInclusive<u32>,
    colours: &BoardColours,
) -> Film {
    let (first, last) = generations.into_inner();
    let shows_kill = last >= timeline.length() && timeline.verdict().is_some();
    let end = last + if shows_kill { TAIL } else { 0 };
    let stride = (end - first).div_ceil(MAX_FRAMES - 1).max(2);
    let board = timeline.latest().position().arena().board();
    let spec = Spec {
        width: board.width * SCALE,
        height: board.height * SCALE,
        palette: glow::palette(colours, OWNERS.map(|owner| colours.of_owner(owner))),
        frames: (end - first).div_ceil(stride) + 1,
        delay: FRAME_DELAY,
    };
    let (mut duel, mut trails, mut flashes) = (timeline.at(first), Trails::default(), Vec::new());
    Film::new(spec, move |frame| {
        let now = duel.position().generation();
        trails.follow(&duel);
        flashes.retain(|played: &Played| now - played.generation <= FLASH);
        draw_arena(frame, &duel);
        draw_trails(frame, &trails);
        draw_names(frame, &names, board);
        draw_flashes(frame, &flashes, now);
        draw_cells(frame, &duel);
        for _ in 0..stride.min(end - now) {
            flashes.extend(timeline.retrace(&mut duel).iter().filter_map(MatchEvent::played));
        }
    })
}

fn draw_trails(frame: &mut Picture, trails: &Trails) {
    for (cell, trail) in trails.visible() {
        glow::draw_trail(frame, cell, ink(trail.owner), trail.freshness);
    }
}

fn draw_arena(frame: &mut Picture, duel: &DuelState) {
    let position = duel.position();
    for side in Side::BOTH {
        for &line in &position.base(side).danger_lines {
            let (beam, is_touched) =
                (Area { width: 1, ..pixels(line).shifted(SCALE / 2, 0) }, position.board().any_in(line));
            let layers = if is_touched { [(6, 1), (2, 5), (0, FULL)] } else { [(2, 1), (1, 2), (0, 6)] };
            layers
                .into_iter()
                .for_each(|(reach, strength)| frame.fill(beam.grown(reach), ink(Some(side)).at(strength)));
        }
        for (core, stands) in position.cores(side) {
            glow::draw_halo(frame, core, ink(stands.then_some(side)), if stands { 1.0 } else { 0.4 });
        }
    }
}

fn draw_names(frame: &mut Picture, names: &PerSide<String>, board: Area) {
    for side in Side::BOTH {
        let name: String = names[side].to_uppercase().chars().take(LONGEST_NAME).collect();
        let width = glow::LETTER * name.chars().count() as i64;
        let x = if side == Side::Left { 2 * SCALE } else { (board.width - 2) * SCALE - width };
        glow::write(frame, Cell::new(x, 2 * SCALE), &name, ink(Some(side)));
    }
}

fn draw_flashes(frame: &mut Picture, flashes: &[Played], now: u32) {
    for played in flashes {
        glow::draw_flash(frame, played.bounds, ink(Some(played.side)), now - played.generation);
    }
}

fn draw_cells(frame: &mut Picture, duel: &DuelState) {
    glow::draw_cells(frame, duel.position().board(), |cell| ink(duel.owner(cell)));
}

fn ink(owner: Option<Side>) -> Ink {
    Ink(OWNERS.iter().position(|&other| other == owner).unwrap_or_default() as u8)
}
