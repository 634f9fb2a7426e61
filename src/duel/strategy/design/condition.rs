//! What a rule can look at. Each is something that a person can read from the screen.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{
    duel::{Flight, Position, Side},
    pieces::Duty,
};

/// A side with no more blocks than this is drained.
const DRAINED: u32 = 1;
/// A ship flies at a core if their rows come this near.
const CORE_MARGIN: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    AnyShip,
    /// The reflex is not enough for it: it takes more than one block to stop, or there is no block.
    DangerousShip,
    ShipWorth(u32),
    /// It has no shield, or there is no block for that.
    UnshieldableShip,
    ShipAtCore,
    /// They are short of blocks, or soon will be from a drainer that they have not answered.
    TheyAreDrained,
    TheirBlocksUnder(u32),
    TheirEnergyUnder(u32),
    TheirLineIsTouched,
    TheyHaveNoPurge,
    MyBlocksUnder(u32),
    MyEnergyAtLeast(u32),
    MyShipIsFlying,
    /// Whatever touches its line has no whole ship in it.
    DebrisOnMyLine,
    IAmAhead,
    IAmBehind,
    TideWithin(u32),
    After(u32),
}

impl Condition {
    /// One of each kind, with a useful number.
    pub const KINDS: [Self; 18] = [
        Self::DangerousShip,
        Self::ShipWorth(6),
        Self::UnshieldableShip,
        Self::ShipAtCore,
        Self::AnyShip,
        Self::TheyAreDrained,
        Self::TheirBlocksUnder(2),
        Self::TheirEnergyUnder(3),
        Self::TheirLineIsTouched,
        Self::TheyHaveNoPurge,
        Self::MyBlocksUnder(2),
        Self::MyEnergyAtLeast(12),
        Self::MyShipIsFlying,
        Self::DebrisOnMyLine,
        Self::IAmAhead,
        Self::IAmBehind,
        Self::TideWithin(50),
        Self::After(1200),
    ];

    /// Returns its number, the range of that, and the step between the numbers that a menu offers.
    pub fn number(&mut self) -> Option<(&mut u32, RangeInclusive<u32>, usize)> {
        match self {
            Self::ShipWorth(price) => Some((price, 4..=14, 1)),
            Self::TheirBlocksUnder(blocks) | Self::MyBlocksUnder(blocks) => Some((blocks, 1..=6, 1)),
            Self::TheirEnergyUnder(energy) | Self::MyEnergyAtLeast(energy) => Some((energy, 3..=16, 1)),
            Self::TideWithin(generations) => Some((generations, 10..=130, 20)),
            Self::After(generation) => Some((generation, 400..=4000, 400)),
            _ => None,
        }
    }

    pub fn is_about_a_ship(self) -> bool {
        matches!(
            self,
            Self::AnyShip | Self::DangerousShip | Self::ShipWorth(_) | Self::UnshieldableShip | Self::ShipAtCore
        )
    }

    /// A condition about a ship holds here, and is judged by [`Self::holds_of`].
    pub(super) fn holds(self, position: &Position, side: Side) -> bool {
        let (enemy, is_under) = (side.enemy(), |stock: Option<u32>, limit| stock.is_some_and(|held| held < limit));
        match self {
            Self::AnyShip | Self::DangerousShip | Self::ShipWorth(_) | Self::UnshieldableShip | Self::ShipAtCore => {
                true
            }
            Self::TheyAreDrained => is_drained(position, enemy),
            Self::TheirBlocksUnder(blocks) => is_under(position.blocks(enemy), blocks),
            Self::TheirEnergyUnder(energy) => is_under(position.energy(enemy), energy),
            Self::TheirLineIsTouched => position.has_contact(enemy),
            Self::TheyHaveNoPurge => position.supplies(enemy).purges == 0,
            Self::MyBlocksUnder(blocks) => is_under(position.blocks(side), blocks),
            Self::MyEnergyAtLeast(energy) => position.energy(side) >= Some(energy),
            Self::MyShipIsFlying => position.incoming(enemy).any(|flight| flight.ship().is_dangerous()),
            Self::DebrisOnMyLine => position.has_contact(side) && !has_ship_on_line(position, side),
            Self::IAmAhead => position.fallen_cores(side) < position.fallen_cores(enemy),
            Self::IAmBehind => position.fallen_cores(side) > position.fallen_cores(enemy),
            Self::TideWithin(generations) => position.time_to_tide().is_some_and(|time| time <= generations),
            Self::After(generation) => position.generation() >= generation,
        }
    }

    pub(super) fn holds_of(self, flight: &Flight, position: &Position) -> bool {
        let side = flight.defender();
        match self {
            Self::DangerousShip => flight.needs_answer(position),
            Self::ShipWorth(price) => position.price(side.enemy(), flight.ship()) >= price,
            Self::UnshieldableShip => flight.shield(position).is_none() || !position.can_afford_block(side),
            Self::ShipAtCore => position
                .standing_cores(side)
                .map(|core| core.grown(CORE_MARGIN).rows())
                .any(|rows| rows.start < flight.body.rows().end && flight.body.y < rows.end),
            _ => true,
        }
    }
}

fn is_drained(position: &Position, side: Side) -> bool {
    let light_flight = position.base(side.enemy()).crossing_time(position.base(side.enemy()).offers[0].ship);
    let mut drainers =
        position.incoming(side).filter(|flight| matches!(flight.ship().spec().duty, Duty::Drain | Duty::Siege));
    position.blocks(side).is_some_and(|blocks| blocks <= DRAINED)
        || drainers.any(|flight| flight.time_to(position, 0) < light_flight && !flight.is_being_met(position))
}

fn has_ship_on_line(position: &Position, side: Side) -> bool {
    let lines = &position.base(side).danger_lines;
    position.incoming(side).any(|flight| lines.iter().any(|&line| flight.body.overlaps(line)))
}
