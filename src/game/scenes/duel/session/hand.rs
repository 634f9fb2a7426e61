//! The piece that a person has picked up, and where it is aimed.

use std::fmt::Display;

use bevy::prelude::*;

use super::current::{Match, Phase};
use crate::{
    duel::{BOARD, Move, Position, Shot, Side, may_play},
    life::Cell,
    pieces::Piece,
    text::sentence,
};

/// In seconds.
const COMPLAINT_TIME: f32 = 2.5;
/// A block snaps to a shield from this many rows away, and from this many columns behind it.
const SNAP_ROWS: u64 = 4;
const SNAP_DEPTH: i64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Empty,
    Ship,
    Block,
}

#[derive(Component)]
pub struct PlayerHand {
    pub grip: Grip,
    /// The last one chosen. Where ships are dealt, the dealt one stands in for it.
    pub ship: Piece,
    pub flipped: bool,
    /// A ship takes only its row.
    pub aim: Cell,
    /// Where the pointer was last, so that a click without a move keeps what the keys have aimed.
    pub pointer: Option<Cell>,
    /// The generation of the last piece played.
    pub played_at: Option<u32>,
    pub complaint: Option<Complaint>,
}

/// Why the last order was refused.
pub struct Complaint {
    pub text: String,
    pub at: Cell,
    pub timer: Timer,
}

impl PlayerHand {
    pub fn new(grip: Grip) -> Self {
        let aim = Cell::new(BOARD.centre().x, BOARD.centre().y - 1);
        Self { grip, ship: Piece::LIGHT, flipped: false, aim, pointer: None, played_at: None, complaint: None }
    }

    pub fn piece(&self, position: &Position, side: Side) -> Option<Piece> {
        match self.grip {
            Grip::Empty => None,
            Grip::Ship => position.ships(side).find(|&ship| ship == self.ship).or_else(|| position.ships(side).next()),
            Grip::Block => Some(Piece::BLOCK),
        }
    }

    /// What playing the piece would do.
    pub fn aimed(&self, game: &Match, side: Side) -> Option<Move> {
        let field = game.position().field();
        let piece = self.piece(game.position(), side)?;
        let depth = side.column(self.aim.x).clamp(0, field.front_depth());
        Some(if piece == Piece::BLOCK {
            self.shield_in_reach(game, side).unwrap_or(Move::block_at(side, depth, self.aim.y))
        } else {
            Move::Fire(Shot { ship: piece, row: field.nearest_firing_row(self.aim.y), flipped: self.flipped })
        })
    }

    /// Whether the piece could be played in the generation on show, and has not been.
    pub fn is_ready(&self, game: &Match, side: Side) -> bool {
        let is_playable = |piece| may_play(game.position(), side, piece).is_ok();
        game.phase() == Phase::Live
            && self.played_at != Some(game.generation())
            && self.piece(game.position(), side).is_some_and(is_playable)
    }

    pub fn complain(&mut self, reason: impl Display, at: Cell) {
        let timer = Timer::from_seconds(COMPLAINT_TIME, TimerMode::Once);
        self.complaint = Some(Complaint { text: sentence(reason), at, timer });
    }

    fn shield_in_reach(&self, game: &Match, side: Side) -> Option<Move> {
        let is_at_front = side.column(self.aim.x) + SNAP_DEPTH >= game.position().field().front_depth();
        let distance = |&shield: &Move| game.position().placement(side, shield).anchor.y.abs_diff(self.aim.y);
        let shields = game.incoming(side).into_iter().filter_map(|ship| ship.shield);
        shields.filter(|shield| is_at_front && distance(shield) <= SNAP_ROWS).min_by_key(distance)
    }
}
