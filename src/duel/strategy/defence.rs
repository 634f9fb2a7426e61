//! The answers to an attack that need no simulation: meeting a ship, shielding it, and purging what gets through.

use rand::seq::IteratorRandom;

use crate::{
    duel::{Card, Flight, Move, Position, Shot, Side, judge, may_play},
    life::{Area, Cell},
    random::Stream,
};

/// The generations after a launch before a reactive player answers it, which is about what a person needs.
const REACTION_TIME: u32 = 24;
/// A shield goes down once its ship is this many generations from the zone, when it is clear that nothing will meet it.
const SHIELD_LEAD: u32 = 40;
/// A core is in danger from unsettled cells that are this near to it.
pub const DANGER_REACH: i64 = 5;
/// The rows and columns between the centres that are tried for a purge.
const PURGE_STEP: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Defence {
    pub meets: bool,
    pub shields: bool,
    pub purges: bool,
}

impl Defence {
    pub const NONE: Self = Self { meets: false, shields: false, purges: false };
    pub const ALL: Self = Self { meets: true, shields: true, purges: true };

    pub fn purge(self, position: &Position, side: Side) -> Option<Move> {
        self.purges.then(|| purges(position, side).into_iter().next()).flatten()
    }

    pub fn shield(self, position: &Position, side: Side) -> Option<Move> {
        if !self.shields || may_play(position, side, Card::Block).is_err() {
            return None;
        }
        let is_near = |flight: &Flight| flight.time_to(position, position.base(side).spec.zone_end) <= SHIELD_LEAD;
        dangers(position, side).filter(is_near).find_map(|flight| flight.open_shield(position))
    }

    /// A ship that this player can shield is met only if it has no block.
    pub fn meet(self, position: &Position, side: Side, rng: &mut Stream) -> Option<Move> {
        let ship = position.ships(side).next().filter(|_| self.meets)?;
        may_play(position, side, Card::Ship(ship)).ok()?;
        let will_shield =
            |flight: &Flight| self.shields && flight.shield(position).is_some() && position.can_afford_block(side);
        let is_worth_it = |flight: &Flight| position.price(side.enemy(), flight.ship()) >= position.price(side, ship);
        let wanted = dangers(position, side).filter(|flight| is_worth_it(flight) && !will_shield(flight));
        wanted.filter_map(|flight| meetings(position, flight).choose(rng)).next().map(Move::Fire)
    }
}

/// The incoming ships that need an answer, and have had none.
pub fn dangers(position: &Position, side: Side) -> impl Iterator<Item = Flight> {
    position.incoming(side).filter(|flight| {
        let is_noticed = position.generation() >= flight.launch.generation + REACTION_TIME;
        flight.needs_answer(position) && is_noticed && !flight.is_being_met(position) && !flight.is_shielded(position)
    })
}

/// The legal shots of the defender's first ship that would meet an incoming one.
pub fn meetings(position: &Position, flight: Flight) -> impl Iterator<Item = Shot> {
    let side = flight.defender();
    let shots = position.ships(side).take(1).flat_map(move |ship| {
        flight.meeting_rows(position, ship).into_iter().flatten().map(move |row| Shot { ship, row, flipped: false })
    });
    shots.filter(move |&shot| judge(position, side, Move::Fire(shot)).is_ok())
}

/// If a purge may be played and a core is in danger, lists those that cover the danger. The fullest comes first.
pub fn purges(position: &Position, side: Side) -> Vec<Move> {
    let danger = may_play(position, side, Card::Purge).ok().and_then(|()| position.danger_to_cores(side, DANGER_REACH));
    let Some(danger) = danger else { return Vec::new() };
    let base = position.base(side);
    let near = base.purge_area(danger);
    let centres =
        near.rows().step_by(PURGE_STEP).flat_map(|y| near.columns().step_by(PURGE_STEP).map(move |x| Cell::new(x, y)));
    let covers = |&centre: &Cell| base.purge_area(centre).encloses(Area::around(danger, 2).intersection(base.zone()));
    let mut centres: Vec<_> = centres.filter(covers).collect();
    centres.sort_by_cached_key(|&centre| std::cmp::Reverse(position.purged_cells(side, centre).count()));
    centres.into_iter().map(Move::Purge).collect()
}
