//! Fires along a row picked at random.

use rand::RngExt;

use crate::{
    duel::{Move, Position, Shot, Side, referee::pad_is_clear},
    random::Stream,
};

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    let shot = Shot { row: rng.random_range(position.field().firing_rows()), flipped: rng.random() };
    pad_is_clear(position, side, shot).then_some(Move::Fire(shot))
}
