//! One side of a match on the server: the player that the referee asks.

use std::{task::Poll, time::Duration};

use super::limits::{GRACE, TIME_OUTS};
use crate::{
    duel::{AnyAi, Move, Player, PlayerTurn, Position, Refusal, Ruling, Side, StandingOrders, judge},
    random,
    room::{Forfeit, Kind, Order},
};

pub struct Seat {
    pub kind: Kind,
    /// An AI that the host has added or a member's design, which plays in place of the orders.
    ai: Option<AnyAi>,
    /// Reflexes draw on this seed, which no client has, and so cannot be foreseen.
    chance: u64,
    pub orders: StandingOrders,
    /// The orders that were given up, until their owner has been told.
    pub dropped: Vec<(Move, Refusal)>,
    pub grace: Duration,
    pub time_outs: u8,
    pub forfeit: Option<Forfeit>,
}

impl Seat {
    pub fn new(kind: Kind, ai: Option<AnyAi>) -> Self {
        let (orders, chance) = (StandingOrders::default(), rand::random());
        Self { kind, ai, chance, orders, dropped: Vec::new(), grace: GRACE, time_outs: TIME_OUTS, forfeit: None }
    }

    /// Whether it plays with no client.
    pub fn is_automatic(&self) -> bool {
        self.ai.is_some()
    }

    /// Drops the standing order that a new one replaces.
    pub fn clear_for(&mut self, order: Order) {
        match order {
            Order::Arm(_) => self.orders.armed = None,
            Order::Place(_) => self.orders.placing = None,
        }
    }

    /// A person's shot may wait for energy or a clear pad, but a program's may not.
    pub fn take(&mut self, action: Move, position: &Position, side: Side) -> Result<(), Refusal> {
        match judge(position, side, action) {
            Err(refusal @ (Refusal::BadRow(_) | Refusal::NotOnOffer)) => Err(refusal),
            Err(refusal) if self.kind == Kind::Program => Err(refusal),
            _ => self.orders.give(action, position, side),
        }
    }
}

impl Player for Seat {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        let turn = PlayerTurn { chance: random::stream(self.chance, &[turn.position.generation().into()]), ..turn };
        match &mut self.ai {
            Some(ai) => ai.answer(turn),
            None => self.orders.answer(turn),
        }
    }

    fn hear(&mut self, ruling: Ruling, position: &Position, side: Side) {
        self.orders.hear(ruling, position, side);
        self.dropped.extend(self.orders.dropped.take());
        // A reflex goes before a shot. A program then decides afresh.
        if let Some(shot) = self.orders.armed.take_if(|_| self.kind == Kind::Program) {
            self.dropped.push((Move::Fire(shot), Refusal::Contact));
        }
    }

    fn forfeit(&self) -> Option<String> {
        self.forfeit.map(|reason| reason.to_string())
    }
}
