//! The reactive players, classic among them. Each keeps to its habits, and never simulates the future.

use rand::seq::IteratorRandom;

use super::{aim::RowChoice, defence::Defence};
use crate::{
    duel::{Card, Currency, Move, Position, Side, ready_ships, reflex_block},
    pieces::{Duty, Piece},
    random::{self, Stream},
};

/// An enemy with no more blocks than this is drained.
const DRAINED: u32 = 1;

/// Where ships are dealt, and so are free, only the aim and the defence tell one style from another.
#[derive(Clone, Copy)]
pub struct Style {
    pub ship: ShipChoice,
    pub reserve: Reserve,
    /// How many ships it saves up for, and then fires in a row.
    pub volley: u32,
    pub aim: RowChoice,
    pub defence: Defence,
}

#[derive(Clone, Copy)]
pub enum ShipChoice {
    /// One is drawn after each shot.
    Drawn,
    /// Where that ship is not on offer, one is drawn.
    Named(&'static str),
    /// The cheapest but for the first, which is always in hand.
    Cheapest,
    Dearest,
    /// A drainer while the enemy has blocks, and then a finisher.
    DrainThenFinish,
}

/// What a style keeps back when it fires.
#[derive(Clone, Copy)]
pub enum Reserve {
    /// Enough energy for so many blocks, where energy pays for them.
    Blocks(u32),
    Energy(u32),
    /// Enough to meet a ship.
    FirstShip,
}

impl Reserve {
    fn energy(self, position: &Position, side: Side) -> u32 {
        match (self, position.cost(side, Card::Block)) {
            // Overtime has no blocks to save for.
            (Reserve::Blocks(blocks), (Currency::Energy, price)) if !position.is_overtime() => blocks * price,
            (Reserve::Blocks(_), _) => 0,
            (Reserve::Energy(energy), _) => energy,
            (Reserve::FirstShip, _) => position.base(side).offers[0].price,
        }
    }
}

impl Style {
    pub const CLASSIC: Style = Style {
        ship: ShipChoice::Drawn,
        reserve: Reserve::Blocks(2),
        volley: 1,
        aim: RowChoice::ClearestOf(24),
        defence: Defence::NONE,
    };

    pub const fn firing(ship: &'static str, blocks_in_reserve: u32) -> Self {
        Self { ship: ShipChoice::Named(ship), reserve: Reserve::Blocks(blocks_in_reserve), ..Self::CLASSIC }
    }

    pub const fn defending(defence: Defence) -> Self {
        Self {
            defence,
            reserve: if defence.meets { Reserve::FirstShip } else { Self::CLASSIC.reserve },
            ..Self::CLASSIC
        }
    }

    pub fn decide(self, position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
        let urgent = self.defence.purge(position, side).or_else(|| self.defence.shield(position, side));
        if urgent.is_some() || ready_ships(position, side).next().is_none() {
            return urgent.or_else(|| reflex_block(position, side, rng));
        }
        self.defence.meet(position, side, rng).or_else(|| self.shot(position, side, rng))
    }

    fn shot(self, position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
        let ship = self.ship.next(position, side).filter(|&ship| self.can_spare(position, side, ship))?;
        self.aim.shot(position, side, ship, rng).map(Move::Fire)
    }

    fn can_spare(self, position: &Position, side: Side, ship: Piece) -> bool {
        let (price, energy) = (position.price(side, ship), position.energy(side));
        let is_mid_volley = position.generation() == position.supplies(side).ship_ready_at;
        let wanted = price * if is_mid_volley { 1 } else { self.volley } + self.reserve.energy(position, side);
        // A full pool gains nothing by waiting.
        let is_rich = energy >= Some(wanted) || energy == position.rules(side).most(Currency::Energy);
        price == 0 || is_rich && position.can_afford(side, Card::Ship(ship))
    }
}

impl ShipChoice {
    fn next(self, position: &Position, side: Side) -> Option<Piece> {
        let (ships, price) = (position.ships(side), |&ship: &Piece| position.price(side, ship));
        let cheapest_for =
            |duties: &[Duty]| ships.clone().filter(|ship| duties.contains(&ship.spec().duty)).min_by_key(price);
        let chosen = match self {
            ShipChoice::Drawn => None,
            ShipChoice::Named(name) => ships.clone().find(|ship| ship.name() == name),
            ShipChoice::Cheapest => ships.clone().skip(1).min_by_key(price),
            ShipChoice::Dearest => ships.clone().max_by_key(price),
            ShipChoice::DrainThenFinish if is_drained(position, side.enemy()) => {
                cheapest_for(&[Duty::Finish]).or(ships.clone().next())
            }
            ShipChoice::DrainThenFinish => cheapest_for(&[Duty::Drain, Duty::Siege]),
        };
        // The draw stays the same until the next shot. Drawing in each generation would favour the cheapest ship.
        let since_last_shot = || random::stream(position.supplies(side).ship_ready_at.into(), &[side as u64]);
        chosen.or_else(|| ships.clone().choose(&mut since_last_shot()))
    }
}

/// Whether a side is short of blocks, or soon will be from a drainer that it has not answered.
fn is_drained(position: &Position, side: Side) -> bool {
    let light_flight = position.base(side.enemy()).crossing_time(position.base(side.enemy()).offers[0].ship);
    let mut drainers =
        position.incoming(side).filter(|flight| matches!(flight.ship().spec().duty, Duty::Drain | Duty::Siege));
    position.blocks(side).is_some_and(|blocks| blocks <= DRAINED)
        || drainers.any(|flight| flight.time_to(position, 0) < light_flight && !flight.is_being_met(position))
}
