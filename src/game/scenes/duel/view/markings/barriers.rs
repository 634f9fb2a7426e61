//! The lines that cross the board: each danger line, which bows under strain, and the crests of the tide.

use bevy::prelude::*;

use super::{
    Moment,
    strokes::{Strokes, shares},
};
use crate::game::scenes::duel::view::{
    lines::DangerLine,
    tide::Wave,
    traces::{middle_of, sign_of},
};

/// How far a danger line bows towards its cores, in cells.
const DEEPEST_BOW: f32 = 3.0;

/// The line is broken while its side cannot block.
pub fn draw_danger_line(strokes: &mut Strokes, moment: &Moment, line: &DangerLine) {
    let (team, x) = (moment.palette.teams[line.side], middle_of(line.area).x);
    let bow = if moment.is_calm { 0.0 } else { DEEPEST_BOW * sign_of(line.side) };
    let rows = || (line.area.y..).zip(line.strain.iter().copied());
    let solidity = |row: i64| 1.0 - line.weakness * if row % 4 < 2 { 1.0 } else { 0.3 };
    // The straight line is the one that counts, so it stays where it is.
    strokes.path(team, 0.6, rows().map(|(row, _)| (Vec2::new(x, row as f32), 0.7 * solidity(row))));
    for (depth, colour) in [(0.5, team), (1.0, team.lerp_to_gamma(moment.palette.text, 0.45))] {
        let bowed = |(row, strain): (i64, f32)| (Vec2::new(x + bow * depth * strain, row as f32), depth * strain);
        strokes.path(colour, 0.55, rows().map(bowed));
    }
}

pub fn draw_crests(strokes: &mut Strokes, moment: &Moment, tide: Wave) {
    let size = 2.0 * middle_of(moment.traces.board);
    for (behind, opacity) in [(0.0, 0.7), (5.0, 0.15)] {
        let point = |share: f32| {
            let y = tide.crest(share * size.x + 3.0 * behind) - behind;
            (Vec2::new(share * size.x, y.clamp(0.0, size.y)), opacity * f32::from((0.0..size.y).contains(&y)))
        };
        strokes.path(moment.palette.tide, 0.6, shares((size.x / 2.0) as u32).map(point));
    }
}
