//! A seat whose moves come from a server.

use std::task::Poll;

use bevy::prelude::*;

use crate::duel::{Move, Played, Player, PlayerTurn, Side, Timeline};

#[derive(Component, Default)]
pub struct Relayed {
    moves: Vec<Played>,
    /// The generations that the server has played, and those of them that have been answered for.
    known: u32,
    answered: u32,
    forfeit: Option<String>,
}

impl Relayed {
    /// Takes one side's moves from the server's timeline.
    pub fn learn(&mut self, timeline: &Timeline, side: Side) {
        let new = timeline.moves_between(self.known.min(timeline.length())..timeline.length());
        self.moves.extend(new.iter().filter(|played| played.side == side));
        self.known = timeline.length();
        self.forfeit.clone_from(&timeline.forfeits()[side]);
    }
}

impl Player for Relayed {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        let now = turn.position.generation();
        if now >= self.known {
            return Poll::Pending;
        }
        self.answered = now + 1;
        Poll::Ready(self.moves.iter().rfind(|played| played.generation == now).map(|played| played.action))
    }

    fn forfeit(&self) -> Option<String> {
        self.forfeit.clone().filter(|_| self.answered == self.known)
    }
}
