//! Fires along a row picked at random.

use rand::RngExt;

use crate::{
    duel::{FIRING_ROWS, Move, Position, Shot, Side, referee::pad_is_clear},
    random::Stream,
};

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    let shot = Shot { row: rng.random_range(FIRING_ROWS), flipped: rng.random() };
    pad_is_clear(position, side, shot).then_some(Move::Fire(shot))
}
