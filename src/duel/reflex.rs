//! Blocking on contact, as the reactive AIs, a person's side and every rollout do it.

use rand::seq::IndexedRandom;

use super::{Move, Position, Side, referee::may_block};
use crate::{
    life::Cell,
    random::{self, Stream},
};

/// Chooses a block just behind a cell that touches a danger line. There it annihilates a light ship, whereas a block
/// on top of the cell would explode.
pub fn reflex_block(position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
    if !must_answer_contact(position, side) {
        return None;
    }
    let contact = *contacts(position, side).choose(rng)?;
    let base = position.base(side);
    Some(base.block_at(base.column(contact.x) - 2, contact.y - random::coordinate(rng, 0..=1)))
}

/// The live cells on the innermost danger line that has any.
pub fn contacts(position: &Position, side: Side) -> Vec<Cell> {
    let line = position.base(side).danger_lines.iter().copied().find(|&line| position.board().any_in(line));
    line.into_iter().flat_map(|line| position.board().cells_in(line)).collect()
}

pub fn must_answer_contact(position: &Position, side: Side) -> bool {
    may_block(position, side).is_ok() && position.has_contact(side)
}
