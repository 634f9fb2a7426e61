//! How a position feels: what is exploding, which core is doomed, and how tense it is.

use crate::{
    duel::{BOARD, PerSide, Position, Side},
    life::{Area, Cell, Rule},
};

/// Explosions are measured in so many upright bands of the board.
pub const BANDS: usize = 5;
const BAND_WIDTH: i64 = BOARD.width / BANDS as i64;
/// How far ahead a fall is looked for, in generations.
const WARNING: u32 = 36;

/// Each band, with the cells in it that are neither still, blinking nor part of a ship. A glider has up to five.
pub fn turmoil(position: &Position) -> [(Area, u32); BANDS] {
    let (now, mut later) = (position.board(), position.board().clone());
    // By then all of those look as they do now, and a ship has moved two cells.
    (0..4).for_each(|_| later.step(Rule::LIFE));
    std::array::from_fn(|index| {
        let band = Area { x: BAND_WIDTH * index as i64, width: BAND_WIDTH, ..BOARD };
        let is_explained = |cell: &Cell| [-2, 0, 2].into_iter().any(|by| later.get(*cell + Cell::new(by, 0)));
        (band, now.cells_in(band).filter(|cell| !is_explained(cell)).count() as u32)
    })
}

/// One that would fall soon if nobody moved.
pub fn doomed_core(position: &Position) -> Option<Area> {
    let future = position.left_alone(WARNING);
    let cores = Side::BOTH.into_iter().flat_map(|side| position.cores(side).zip(future.cores(side)));
    cores.filter(|&((_, stands), (_, will_stand))| stands && !will_stand).map(|((core, _), _)| core).next()
}

/// From 0 to 1. It is high when a side has little to block with, and much to block.
pub fn tension(position: &Position, ships_incoming: PerSide<usize>) -> f32 {
    let of_side = |side: Side| {
        let stock = position.supplies(side).stock.zip(position.rules().most_stock());
        let spent = stock.map_or(0.0, |(stock, most)| 1.0 - stock as f32 / most.max(1) as f32);
        let weakness = if position.is_overtime() { 1.0 } else { spent };
        let pressure = (ships_incoming[side] + usize::from(position.has_contact(side))).min(3) as f32 / 3.0;
        0.2 * pressure + 0.8 * weakness * (0.5 + 0.5 * pressure)
    };
    of_side(Side::Left).max(of_side(Side::Right))
}
