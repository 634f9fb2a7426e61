//! How a position feels: what is exploding, which core is doomed, and how tense it is.

use crate::{
    duel::{Position, Side},
    life::{Area, Cell, Rule},
};

/// Explosions are measured in so many upright bands of the board.
pub const BANDS: usize = 5;
/// How far ahead a fall is looked for, in generations.
const WARNING: u32 = 36;
/// The turmoil at which a small, a medium and a large explosion begin.
pub const EXPLOSIONS: [u32; 3] = [7, 12, 32];

/// Counts, for each band, the cells that are neither still, blinking nor part of a ship or a machine. A glider has up
/// to five.
pub fn turmoil(position: &Position) -> [(Area, u32); BANDS] {
    // A period and a distance after which such cells look as they do now.
    let ships = position.flights().map(|flight| (flight.ship().spec().period, flight.ship().spec().velocity[0]));
    let pulsars = (!position.arena().spec().terrain.is_empty()).then_some((3, 0));
    let motions: Vec<_> = ships.chain([(4, 0), (4, 2)]).chain(pulsars).collect();
    let (now, longest) = (position.board(), motions.iter().map(|&(period, _)| period).max().unwrap_or(0));
    let (later, board) = (now.clone().run(Rule::LIFE, longest), now.area());
    let is_explained = |&cell: &Cell| {
        let arrives = |period: u32, by| later[period as usize].get(cell + Cell::new(by, 0));
        let is_machinery = || position.working_machines().any(|machine| machine.area.grown(2).contains(cell));
        motions.iter().any(|&(period, by)| arrives(period, by) || arrives(period, -by)) || is_machinery()
    };
    let edge = |index: usize| board.width * index as i64 / BANDS as i64;
    std::array::from_fn(|index| {
        let band = Area { x: edge(index), width: edge(index + 1) - edge(index), ..board };
        (band, now.cells_in(band).filter(|cell| !is_explained(cell)).count() as u32)
    })
}

/// Whether there is an explosion of medium size or more.
pub fn is_exploding(position: &Position) -> bool {
    turmoil(position).iter().any(|&(_, turmoil)| turmoil >= EXPLOSIONS[1])
}

/// Finds a core that would fall soon if nobody moved.
pub fn doomed_core(position: &Position) -> Option<Area> {
    let future = position.left_alone(WARNING);
    let cores = Side::BOTH.into_iter().flat_map(|side| position.cores(side).zip(future.cores(side)));
    cores.filter(|&((_, stands), (_, will_stand))| stands && !will_stand).map(|((core, _), _)| core).next()
}

/// Rates a position from 0 to 1. Tension is high when a side has little to block with, and much to block.
pub fn tension(position: &Position) -> f32 {
    let of_side = |side: Side| {
        let spent = position.stock_share(side).map_or(0.0, |share| 1.0 - share);
        let weakness = if position.is_overtime() { 1.0 } else { spent };
        let pressure = (position.incoming(side).count() + usize::from(position.has_contact(side))).min(3) as f32 / 3.0;
        0.2 * pressure + 0.8 * weakness * (0.5 + 0.5 * pressure)
    };
    of_side(Side::Left).max(of_side(Side::Right))
}
