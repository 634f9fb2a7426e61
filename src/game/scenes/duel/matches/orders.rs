//! A person's or the trainer's orders, in a seat.

use std::task::Poll;

use bevy::prelude::*;

use crate::duel::{Move, Player, PlayerTurn, Position, Ruling, Side, StandingOrders};

#[derive(Component, Default, Deref, DerefMut)]
pub struct Orders(StandingOrders);

impl Player for Orders {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        self.0.answer(turn)
    }

    fn hear(&mut self, ruling: Ruling, position: &Position, side: Side) {
        self.0.hear(ruling, position, side);
    }
}
