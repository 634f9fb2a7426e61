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
/// The rows and columns between the centres that are tried for a purge.
const PURGE_STEP: usize = 3;

/// The coming ships that a player has had time to notice, and has neither met nor shielded.
pub fn unanswered(position: &Position, side: Side) -> impl Iterator<Item = Flight> {
    position.incoming(side).filter(|flight| {
        let is_noticed = position.generation() >= flight.launch.generation + REACTION_TIME;
        is_noticed && !flight.is_being_met(position) && !flight.is_shielded(position)
    })
}

/// Those of the [`unanswered`] ships for which the reflex is not enough.
pub fn dangers(position: &Position, side: Side) -> impl Iterator<Item = Flight> {
    unanswered(position, side).filter(|flight| flight.needs_answer(position))
}

/// The shield of the first of some ships that is near enough for one.
pub fn shield(position: &Position, ships: impl Iterator<Item = Flight>) -> Option<Move> {
    let is_near = |it: &Flight| it.time_to(position, position.base(it.defender()).spec.zone_end) <= SHIELD_LEAD;
    ships.filter(is_near).find_map(|flight| flight.open_shield(position))
}

/// A shot that meets the first of some ships that can still be met.
pub fn meet(position: &Position, mut ships: impl Iterator<Item = Flight>, rng: &mut Stream) -> Option<Move> {
    ships.find_map(|flight| meetings(position, flight).choose(rng)).map(Move::Fire)
}

/// The legal shots of the defender's first ship that would meet an incoming one.
pub fn meetings(position: &Position, flight: Flight) -> impl Iterator<Item = Shot> {
    let side = flight.defender();
    let shots = position.ships(side).take(1).flat_map(move |ship| {
        flight.meeting_rows(position, ship).into_iter().flatten().map(move |row| Shot { ship, row, flipped: false })
    });
    shots.filter(move |&shot| judge(position, side, Move::Fire(shot)).is_ok())
}

/// If a purge may be played and unsettled cells are within `reach` of a core, lists the purges that cover them. The
/// fullest comes first.
pub fn purges(position: &Position, side: Side, reach: i64) -> Vec<Move> {
    let danger = may_play(position, side, Card::Purge).ok().and_then(|()| position.danger_to_cores(side, reach));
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
