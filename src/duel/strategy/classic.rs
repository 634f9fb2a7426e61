//! The reactive player. It never simulates the future.

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    duel::{Move, Position, Shot, Side, referee::pad_is_clear},
    random::Stream,
};

const ROWS_DRAWN: usize = 24;
const CHANCE_OF_AIMING: f64 = 0.3;

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    let clutter = |shot: &Shot| position.board().count_in(position.field().lane(side, shot.row - 6..=shot.row + 6));
    draw_shots(position, side, ROWS_DRAWN, rng).min_by_key(clutter).map(Move::Fire)
}

/// Draws some shots, a share of them aimed at a standing core, and keeps those with a clear pad.
pub fn draw_shots(position: &Position, side: Side, count: usize, rng: &mut Stream) -> impl Iterator<Item = Shot> {
    let targets: Vec<_> = position.standing_cores(side.enemy()).collect();
    let draw = move || {
        let row = match targets.choose(rng).filter(|_| rng.random_bool(CHANCE_OF_AIMING)) {
            Some(core) => core.y + rng.random_range(1..=2) + rng.random_range(-4..=4),
            None => rng.random_range(position.field().firing_rows()),
        };
        Shot { row: position.field().nearest_firing_row(row), flipped: rng.random() }
    };
    std::iter::repeat_with(draw).take(count).filter(move |&shot| pad_is_clear(position, side, shot))
}
