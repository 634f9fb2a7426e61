//! The enemy's ships in flight: where they are, what stops them, and what they will do if nothing does.

use super::{Consequence, consequence::compare, future::Futures};
use crate::{
    duel::{BOARD, Move, PerSide, Played, Position, Side},
    life::{Area, Rule, Shape},
    pieces::Piece,
};

/// Fewer than for a move, since threats are looked for in every generation.
const FUTURES: usize = 10;

/// An enemy ship that is still whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incoming {
    pub shot: Played,
    pub ship: Area,
    /// The standing block that would stop it, while there is time for one and none is there.
    pub shield: Option<Move>,
}

/// A ship that will take more than one reflex block to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub shot: Played,
    pub harm: Consequence,
}

/// `recent` are the moves of the last few hundred generations.
pub fn incoming(position: &Position, defender: Side, recent: &[Played]) -> Vec<Incoming> {
    let field = position.field();
    let find = |&played: &Played| {
        let (Move::Fire(shot), true) = (played.action, played.side != defender) else { return None };
        let ship = still_flying(position, played)?;
        let is_missing = |&shield: &Move| !position.placement(defender, shield).is_on(position.board());
        let shield = Some(field.shield(defender, shot))
            .filter(|shield| field.has_time_for_shield(defender, ship) && is_missing(shield));
        Some(Incoming { shot: played, ship, shield })
    };
    recent.iter().filter_map(find).collect()
}

/// `ships` come oldest first. Each is judged without those behind it, or two that are both deadly would excuse each
/// other.
pub fn threats(position: &Position, defender: Side, ships: &[Incoming], reflexes: PerSide<bool>) -> Vec<Threat> {
    if ships.is_empty() {
        return Vec::new();
    }
    let is_harm = |consequence: &Consequence| match *consequence {
        Consequence::CoreFalls { side, .. } => side == defender,
        Consequence::Costs { side, amount, .. } => {
            side == defender && amount >= 2 * position.price(Piece::BLOCK) as i64
        }
        _ => false,
    };
    let mut futures = Futures::new(position, defender.enemy(), reflexes);
    let (mut with, mut threats) = (futures.findings(None, FUTURES), Vec::new());
    for incoming in ships.iter().rev() {
        futures.start = futures.start.without(incoming.ship);
        let without = futures.findings(None, FUTURES);
        let harm = compare(&futures, &with, &without).consequences.into_iter().find(is_harm);
        threats.extend(harm.map(|harm| Threat { shot: incoming.shot, harm }));
        with = without;
    }
    threats
}

/// Where a fired ship is now, if it is whole.
fn still_flying(position: &Position, played: Played) -> Option<Area> {
    let age = position.generation().checked_sub(played.generation)?;
    let mut ship = played.placement.alone_on(position.board().blank());
    (0..age % 4).for_each(|_| ship.step(Rule::LIFE));
    let flown = (played.side.column(1) - played.side.column(0)) * 2 * (age / 4) as i64;
    let expected: Shape = ship.words_in(BOARD).map(|word| word.shifted(flown, 0)).collect();
    expected.bounds().filter(|_| expected.cells().all(|cell| position.board().get(cell)))
}
