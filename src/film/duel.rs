//! A stretch of a match, with its trails, danger lines, cores and flashes.

use std::io::{self, Write};

use super::reel::{FRAME_DELAY, MAX_FRAMES, Picture, Progress, Reel, Rgb};
use crate::{
    duel::{BOARD, Duel, Side, Timeline},
    life::Area,
};

/// Pixels a cell.
const SCALE: i32 = 5;
const BACKGROUND: Rgb = [9, 12, 22];
/// Left, right and neutral.
const TEAMS: [Rgb; 3] = [[255, 98, 84], [72, 176, 255], [170, 178, 196]];
/// Each team's colours run from the background up to its own, and then one nearly white.
const SHADES: u8 = 16;
const FULL: u8 = SHADES - 2;
/// Generations that a flash lasts, and that Life runs on after the kill.
const FLASH: u32 = 14;
const AFTERMATH: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DuelCut {
    pub from: u32,
    pub to: u32,
}

pub fn film_duel(timeline: &Timeline, cut: DuelCut, out: &mut dyn Write, progress: Progress) -> io::Result<()> {
    let shows_kill = cut.to >= timeline.length() && timeline.verdict().is_some();
    let length = cut.to - cut.from + if shows_kill { AFTERMATH } else { 0 };
    let stride = length.div_ceil(MAX_FRAMES - 1).max(2);
    let reel = Reel {
        width: BOARD.width * SCALE,
        height: BOARD.height * SCALE,
        palette: &palette(),
        frames: length.div_ceil(stride) + 1,
        delay: FRAME_DELAY,
    };
    let mut duel = timeline.at(cut.from);
    let mut trails = vec![(None, 0_u8); BOARD.size() as usize];
    reel.record(out, progress, |picture| {
        for ((owner, strength), cell) in trails.iter_mut().zip(BOARD.cells()) {
            if duel.position().board().get(cell) {
                (*owner, *strength) = (duel.owner(cell), 10);
            } else if *strength > 1 {
                *strength -= 1;
                picture.fill(pixels(Area::around(cell, 0)), shade(*owner, strength.div_ceil(3)));
            }
        }
        draw(picture, &duel, timeline);
        let left = cut.from + length - duel.position().generation();
        (0..stride.min(left)).for_each(|_| timeline.retrace(&mut duel));
    })
}

fn draw(picture: &mut Picture, duel: &Duel, timeline: &Timeline) {
    let position = duel.position();
    for side in Side::BOTH {
        for line in position.arena().danger_lines(side) {
            let strength = if position.board().any_in(line) { FULL } else { 5 };
            picture.fill(Area { width: 1, ..pixels(line).shifted(SCALE / 2, 0) }, shade(Some(side), strength));
        }
        for (core, stands) in position.cores(side) {
            for (margin, strength) in [(2, 10), (3, 4)] {
                picture.outline(pixels(core.grown(margin)), shade(stands.then_some(side), strength));
            }
        }
    }
    let now = position.generation();
    for played in timeline.moves_between(now.saturating_sub(FLASH)..now) {
        let age = now - played.generation;
        picture.outline(pixels(played.bounds()).grown(3 + age as i32), shade(Some(played.side), SHADES - age as u8));
    }
    for cell in position.board().cells_in(BOARD) {
        picture.fill(pixels(Area::around(cell, 0)).grown(1), shade(duel.owner(cell), 5));
    }
    for cell in position.board().cells_in(BOARD) {
        let square = Area { width: SCALE - 1, height: SCALE - 1, ..pixels(Area::around(cell, 0)) };
        picture.fill(square, shade(duel.owner(cell), FULL));
        picture.fill(square.grown(-1), shade(duel.owner(cell), FULL + 1));
    }
}

fn pixels(area: Area) -> Area {
    Area::new(area.x * SCALE, area.y * SCALE, area.width * SCALE, area.height * SCALE)
}

fn shade(owner: Option<Side>, strength: u8) -> u8 {
    owner.map_or(2, |side| side as u8) * SHADES + strength
}

fn palette() -> Vec<Rgb> {
    let mix = |from: Rgb, to: Rgb, share: f32| -> Rgb {
        std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
    };
    let shades = |team: Rgb| {
        let rising = (0..=FULL).map(move |strength| mix(BACKGROUND, team, f32::from(strength) / f32::from(FULL)));
        rising.chain([mix(team, [255; 3], 0.4)])
    };
    TEAMS.into_iter().flat_map(shades).collect()
}
