//! The enemy's ships in flight: where they are, what stops them, and what they will do if nothing does.

use super::{Consequence, consequence::compare, future::Futures};
use crate::{
    duel::{Move, PerSide, Played, Position, Side},
    life::{Area, Rule, Shape},
};

/// Threats are judged by fewer futures than a move is, since they are looked for in every generation.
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

/// Lists the enemy's ships in flight, oldest first. `recent` must go back as far as the arena's longest flight.
pub fn incoming(position: &Position, defender: Side, recent: &[Played]) -> Vec<Incoming> {
    let base = position.base(defender);
    let find = |&played: &Played| {
        let (Move::Fire(shot), true) = (played.action, played.side != defender) else { return None };
        let ship = still_flying(position, played)?;
        let is_missing = |&shield: &Move| !position.placement(defender, shield).is_on(position.board());
        let shield =
            base.shield(position.base(played.side), shot).filter(|it| base.has_time_for_shield(ship) && is_missing(it));
        Some(Incoming { shot: played, ship, shield })
    };
    recent.iter().filter_map(find).collect()
}

/// Finds which of `ships`, which come oldest first, will do harm. Each is judged without those behind it. Otherwise,
/// of two deadly ships, neither would seem to make a difference.
pub fn threats(position: &Position, defender: Side, ships: &[Incoming], reflexes: PerSide<bool>) -> Vec<Threat> {
    if ships.is_empty() {
        return Vec::new();
    }
    let is_harm = |consequence: &Consequence| match *consequence {
        Consequence::CoreFalls { side, .. } => side == defender,
        Consequence::Costs { side, amount, .. } => side == defender && amount >= 2 * position.block_price(side) as i64,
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
    let period = played.placement.piece.spec().period;
    (0..age % period).for_each(|_| ship.step(Rule::LIFE));
    let flown = played.placement.velocity().x * i64::from(age / period);
    let expected: Shape = ship.words_in(ship.area()).map(|word| word.shifted(flown, 0)).collect();
    expected.bounds().filter(|_| expected.cells().all(|cell| position.board().get(cell)))
}
