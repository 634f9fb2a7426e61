//! Blocking on contact, as the reactive AIs, a person's side and every rollout do it.

use rand::seq::IndexedRandom;

use super::{Move, Position, Side, referee::may_block};
use crate::{
    life::Cell,
    random::{self, Stream},
};

/// A block just behind a touching cell. Next to a light ship's nose it annihilates the ship; over it, it explodes.
pub fn reflex_block(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    if !must_answer_contact(position, side) {
        return None;
    }
    let contact = *contacts(position, side).choose(rng)?;
    Some(Move::block_at(side, side.column(contact.x) - 2, contact.y - random::coordinate(rng, 0..=1)))
}

/// The live cells on the innermost danger line that has any.
pub fn contacts(position: &Position, side: Side) -> Vec<Cell> {
    let line = position.arena().danger_lines(side).find(|&line| position.board().any_in(line));
    line.into_iter().flat_map(|line| position.board().cells_in(line)).collect()
}

pub fn must_answer_contact(position: &Position, side: Side) -> bool {
    may_block(position, side).is_ok() && position.has_contact(side)
}
