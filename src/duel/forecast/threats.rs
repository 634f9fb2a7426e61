//! What the enemy's ships in flight will do, if only the reflex answers them.

use super::{Consequence, consequence::compare, future::Futures};
use crate::duel::{PerSide, Played, Position, Side};

/// Threats are judged by fewer futures than a move is, since they are looked for in every generation.
const FUTURES: usize = 10;

/// A ship that will take more than one reflex block to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub shot: Played,
    pub harm: Consequence,
}

/// Finds which of the incoming ships will do harm. Each is judged without those behind it. Otherwise,
/// of two deadly ships, neither would seem to make a difference.
pub fn threats(position: &Position, defender: Side, reflexes: PerSide<bool>) -> Vec<Threat> {
    let ships: Vec<_> = position.incoming(defender).collect();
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
        futures.start = futures.start.without(incoming.body);
        let without = futures.findings(None, FUTURES);
        let harm = compare(&futures, &with, &without).consequences.into_iter().find(is_harm);
        threats.extend(harm.map(|harm| Threat { shot: incoming.launch, harm }));
        with = without;
    }
    threats
}
