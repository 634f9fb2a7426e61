//! Fires along a row picked at random, and where ships are bought, only now and then.

use rand::{RngExt, seq::IteratorRandom};

use crate::{
    duel::{
        Move, Position, Shot, Side,
        referee::{pad_is_clear, ready_ships},
    },
    random::{self, Stream},
};

/// Its chance of buying a ship in any one generation.
const CHANCE_OF_BUYING: f64 = 1.0 / 120.0;

pub fn shot(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    let ship = match position.supplies(side).next_ship {
        Some(dealt) => dealt,
        None => ready_ships(position, side).choose(rng).filter(|_| rng.random_bool(CHANCE_OF_BUYING))?,
    };
    let shot =
        Shot { ship, row: random::coordinate(rng, position.base(side).firing_rows(ship)), flipped: rng.random() };
    pad_is_clear(position, side, shot).then_some(Move::Fire(shot))
}
