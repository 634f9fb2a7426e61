//! How a rule attacks: with which ship, on which row, and once it has how much energy.

use rand::{RngExt, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use super::Aim;
use crate::{
    duel::{Card, Currency, Move, Position, Side, ready_ships},
    pieces::{Duty, Piece},
    random::{self, Stream},
};

/// The chance of a whim in any one generation.
const CHANCE_OF_A_WHIM: f64 = 1.0 / 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub ship: ShipChoice,
    pub aim: Aim,
    #[serde(default)]
    pub keep: Reserve,
    /// How many ships it saves up for, and then fires in a row.
    #[serde(default = "one")]
    pub volley: u32,
}

/// Where ships are dealt, every choice is the ship that was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShipChoice {
    /// One is drawn after each shot.
    Any,
    /// The first, which is always in hand.
    Light,
    /// The cheapest in hand of those that drain or besiege.
    Drainer,
    Finisher,
    Siege,
    /// The cheapest but for the first.
    Cheapest,
    Dearest,
    /// Now and then, any that it can pay for.
    Whim,
    Named(Piece),
}

/// The energy that an attack leaves unspent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reserve {
    /// Enough for so many blocks where energy pays for them, and otherwise none.
    Blocks(u32),
    Energy(u32),
    /// Enough to meet a ship.
    Meeting,
}

fn one() -> u32 {
    1
}

impl Default for Reserve {
    fn default() -> Self {
        Self::Blocks(2)
    }
}

impl Attack {
    pub const fn new(ship: ShipChoice, aim: Aim) -> Self {
        Self { ship, aim, keep: Reserve::Blocks(2), volley: 1 }
    }

    pub(super) fn launch(self, position: &Position, side: Side, ship: Piece, rng: &mut Stream) -> Option<Move> {
        self.can_spare(position, side, ship).then(|| self.aim.shot(position, side, ship, rng))?.map(Move::Fire)
    }

    fn can_spare(self, position: &Position, side: Side, ship: Piece) -> bool {
        let (price, energy) = (position.price(side, ship), position.energy(side));
        let is_mid_volley = position.generation() == position.supplies(side).ship_ready_at;
        let wanted = price * if is_mid_volley { 1 } else { self.volley } + self.keep.energy(position, side);
        // A full pool gains nothing by waiting.
        let is_rich = energy >= Some(wanted) || energy == position.rules(side).most(Currency::Energy);
        price == 0 || is_rich && position.can_afford(side, Card::Ship(ship))
    }
}

impl Reserve {
    fn energy(self, position: &Position, side: Side) -> u32 {
        match (self, position.cost(side, Card::Block)) {
            // Overtime has no blocks to save for.
            (Reserve::Blocks(blocks), (Currency::Energy, price)) if !position.is_overtime() => blocks * price,
            (Reserve::Blocks(_), _) => 0,
            (Reserve::Energy(energy), _) => energy,
            (Reserve::Meeting, _) => position.base(side).offers[0].price,
        }
    }
}

impl ShipChoice {
    /// Returns `None` if there is no such ship in hand.
    pub(super) fn choose(self, position: &Position, side: Side, rng: &mut Stream) -> Option<Piece> {
        let (mut ships, price) = (position.ships(side), |&ship: &Piece| position.price(side, ship));
        let cheapest_for =
            |duties: &[Duty]| position.ships(side).filter(|ship| duties.contains(&ship.spec().duty)).min_by_key(price);
        match self {
            _ if position.supplies(side).next_ship.is_some() => ships.next(),
            // The draw stays the same until the next shot. Drawing in each generation would favour the cheapest ship.
            Self::Any => {
                ships.choose(&mut random::stream(position.supplies(side).ship_ready_at.into(), &[side as u64]))
            }
            Self::Light => ships.next(),
            Self::Drainer => cheapest_for(&[Duty::Drain, Duty::Siege]),
            Self::Finisher => cheapest_for(&[Duty::Finish]),
            Self::Siege => cheapest_for(&[Duty::Siege]),
            Self::Cheapest => ships.skip(1).min_by_key(price),
            Self::Dearest => ships.max_by_key(price),
            Self::Whim => ready_ships(position, side).choose(rng).filter(|_| rng.random_bool(CHANCE_OF_A_WHIM)),
            Self::Named(wanted) => ships.find(|ship| ship.name() == wanted.name()),
        }
    }
}
