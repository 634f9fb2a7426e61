//! A stretch of a match, with its trails, danger lines, cores and flashes.

use std::ops::RangeInclusive;

use super::encoder::{FRAME_DELAY, Film, MAX_FRAMES, Picture, Spec};
use crate::{
    duel::{BOARD, Duel, MatchEvent, Played, Side, Timeline},
    life::Area,
    look::{
        colours::{BoardColours, Rgb},
        trails::Trails,
    },
};

/// Pixels a cell.
const SCALE: i32 = 5;
/// Each owner's shades run from the ground up to its own colour, and then one brighter still.
const SHADES: u8 = 16;
const FULL: u8 = SHADES - 2;
const FRESHEST_TRAIL: f32 = 4.0;
/// Generations that a flash lasts, and that Life runs on after the kill.
const FLASH: u32 = 14;
const TAIL: u32 = 30;

pub fn film_duel(timeline: Timeline, generations: RangeInclusive<u32>, colours: &BoardColours) -> Film {
    let (first, last) = generations.into_inner();
    let shows_kill = last >= timeline.length() && timeline.verdict().is_some();
    let end = last + if shows_kill { TAIL } else { 0 };
    let stride = (end - first).div_ceil(MAX_FRAMES - 1).max(2);
    let spec = Spec {
        width: BOARD.width * SCALE,
        height: BOARD.height * SCALE,
        palette: palette(colours),
        frames: (end - first).div_ceil(stride) + 1,
        delay: FRAME_DELAY,
    };
    let (mut duel, mut trails, mut flashes) = (timeline.at(first), Trails::default(), Vec::new());
    Film::new(spec, move |frame| {
        let now = duel.position().generation();
        trails.follow(&duel);
        flashes.retain(|played: &Played| now - played.generation <= FLASH);
        draw_trails(frame, &trails);
        draw_arena(frame, &duel);
        draw_flashes(frame, &flashes, now);
        draw_cells(frame, &duel);
        for _ in 0..stride.min(end - now) {
            flashes.extend(timeline.retrace(&mut duel).iter().filter_map(MatchEvent::played));
        }
    })
}

fn draw_trails(frame: &mut Picture, trails: &Trails) {
    for (cell, trail) in trails.visible() {
        frame.fill(pixels(Area::around(cell, 0)), shade(trail.owner, (FRESHEST_TRAIL * trail.freshness).round() as u8));
    }
}

fn draw_arena(frame: &mut Picture, duel: &Duel) {
    let position = duel.position();
    for side in Side::BOTH {
        for line in position.arena().danger_lines(side) {
            let strength = if position.board().any_in(line) { FULL } else { 5 };
            frame.fill(Area { width: 1, ..pixels(line).shifted(SCALE / 2, 0) }, shade(Some(side), strength));
        }
        for (core, stands) in position.cores(side) {
            for (margin, strength) in [(2, 10), (3, 4)] {
                frame.outline(pixels(core.grown(margin)), shade(stands.then_some(side), strength));
            }
        }
    }
}

fn draw_flashes(frame: &mut Picture, flashes: &[Played], now: u32) {
    for played in flashes {
        let age = now - played.generation;
        frame.outline(pixels(played.bounds()).grown(3 + age as i32), shade(Some(played.side), SHADES - age as u8));
    }
}

fn draw_cells(frame: &mut Picture, duel: &Duel) {
    let position = duel.position();
    for cell in position.board().cells_in(BOARD) {
        frame.fill(pixels(Area::around(cell, 0)).grown(1), shade(duel.owner(cell), 5));
    }
    for cell in position.board().cells_in(BOARD) {
        let square = Area { width: SCALE - 1, height: SCALE - 1, ..pixels(Area::around(cell, 0)) };
        frame.fill(square, shade(duel.owner(cell), FULL));
        frame.fill(square.grown(-1), shade(duel.owner(cell), FULL + 1));
    }
}

fn pixels(area: Area) -> Area {
    Area::new(area.x * SCALE, area.y * SCALE, area.width * SCALE, area.height * SCALE)
}

fn shade(owner: Option<Side>, strength: u8) -> u8 {
    owner.map_or(2, |side| side as u8) * SHADES + strength
}

fn palette(colours: &BoardColours) -> Vec<Rgb> {
    let mix = |from: Rgb, to: Rgb, share: f32| -> Rgb {
        std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
    };
    let shades = |team: Rgb| {
        let rising = (0..=FULL).map(move |strength| mix(colours.ground, team, f32::from(strength) / f32::from(FULL)));
        rising.chain([mix(team, colours.bright, 0.4)])
    };
    [Some(Side::Left), Some(Side::Right), None].into_iter().flat_map(|owner| shades(colours.of_owner(owner))).collect()
}
