//! The ships in flight, and the answers to one that a player can learn to see: where to meet it, and its shield.

use std::ops::RangeInclusive;

use super::{Move, Played, Position, Shot, Side};
use crate::{life::Area, pieces::Piece};

/// A ship can be met while its nose is this many columns short of the defender's pad.
const MEETING_ROOM: i64 = 4;

/// A ship that is still whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub launch: Played,
    pub shot: Shot,
    /// The box that it has now, without any exhaust.
    pub body: Area,
}

impl Position {
    /// Both sides' ships in flight, oldest first.
    pub fn flights(&self) -> impl DoubleEndedIterator<Item = Flight> {
        self.launches().iter().filter_map(|&launch| {
            let (Move::Fire(shot), Some(placement)) = (launch.action, launch.placement) else { return None };
            let body = placement.body_after(self.generation() - launch.generation);
            let is_whole = body.clone().all(|cell| self.board().get(cell));
            is_whole.then(|| Flight { launch, shot, body: Area::round(body) }).filter(|it| !it.body.is_empty())
        })
    }

    /// The enemy's ships in flight, oldest first.
    pub fn incoming(&self, defender: Side) -> impl DoubleEndedIterator<Item = Flight> {
        self.flights().filter(move |flight| flight.launch.side != defender)
    }

    /// The generations within which every ship in flight or in hand can reach the far wall, and crash into it.
    pub fn longest_flight(&self) -> u32 {
        let crossing_time = |side| move |ship| self.base(side).crossing_time(ship);
        let in_hand = Side::BOTH.into_iter().flat_map(|side| self.ships(side).map(crossing_time(side)));
        10 + in_hand.chain(self.flights().map(|flight| flight.time_to(self, 0))).max().unwrap_or(0)
    }
}

impl Flight {
    pub fn ship(&self) -> Piece {
        self.shot.ship
    }

    pub fn defender(&self) -> Side {
        self.launch.side.enemy()
    }

    /// The box that it will have in a later generation, if nothing is in its way.
    pub fn body_at(&self, generation: u32) -> Area {
        Area::round(self.launch.placement.into_iter().flat_map(|it| it.body_after(generation - self.launch.generation)))
    }

    /// How far its nose is from the defender's edge.
    pub fn distance(&self, position: &Position) -> i64 {
        let base = position.base(self.defender());
        base.column(self.body.x).min(base.column(self.body.columns().end - 1))
    }

    /// The generations until its nose is at a depth of the defender's.
    pub fn time_to(&self, position: &Position, depth: i64) -> u32 {
        self.ship().time_to_fly(self.distance(position) - depth)
    }

    /// Whether the defender's reflex is not enough: the ship takes more than one block to stop, or there is none for it.
    pub fn needs_answer(&self, position: &Position) -> bool {
        self.ship().is_dangerous() || position.is_overtime() || !position.can_afford_block(self.defender())
    }

    /// The rows on which the defender's `ship` would meet it head on, if it were fired now.
    pub fn meeting_rows(&self, position: &Position, ship: Piece) -> Option<RangeInclusive<i64>> {
        let base = position.base(self.defender());
        let firing_rows = base.firing_rows(ship);
        let rows = self.body.y.max(*firing_rows.start())..=(self.body.rows().end - 1).min(*firing_rows.end());
        (self.distance(position) > base.nose_depth(ship) + MEETING_ROOM && !rows.is_empty()).then_some(rows)
    }

    /// Whether one of the defender's ships is already flying at it.
    pub fn is_being_met(&self, position: &Position) -> bool {
        let base = position.base(self.defender());
        let way_ahead = base.area(0..=self.distance(position), self.body.y..=self.body.rows().end - 1);
        position.incoming(self.launch.side).any(|other| other.body.grown(1).overlaps(way_ahead))
    }

    /// The standing block that stops it, whether or not there is time for one.
    pub fn shield(&self, position: &Position) -> Option<Move> {
        position.base(self.defender()).shield(position.base(self.launch.side), self.shot)
    }

    pub fn is_shielded(&self, position: &Position) -> bool {
        let block = self.shield(position).and_then(|shield| position.placement(self.defender(), shield));
        block.is_some_and(|block| block.is_on(position.board()))
    }

    /// Whether a tide comes before it reaches the zone, and so would wash its shield away.
    pub fn arrives_after_tide(&self, position: &Position) -> bool {
        let arrival = self.time_to(position, position.base(self.defender()).spec.zone_end);
        position.time_to_tide().is_some_and(|tide| tide <= arrival)
    }

    /// Its shield, if that is not there yet and would stop it if it were placed now.
    pub fn open_shield(&self, position: &Position) -> Option<Move> {
        let base = position.base(self.defender());
        let is_in_time = base.has_time_for_shield(self.body) && !self.arrives_after_tide(position);
        self.shield(position).filter(|_| is_in_time && !position.is_overtime() && !self.is_shielded(position))
    }
}
