//! The piece that a person has picked up, and where it is aimed.

use std::fmt::Display;

use bevy::prelude::*;

use super::{
    current::{Match, Phase},
    lesson,
    orders::Orders,
};
use crate::{
    duel::{BOARD, Move, Position, Refusal, Shot, Side, judge, may_play},
    game::shell::{pointer::BoardInput, settings::Settings},
    life::Cell,
    pieces::Piece,
    text::sentence,
};

/// In seconds.
const COMPLAINT_TIME: f32 = 2.5;
/// A block snaps to a shield from this many rows away, and from this many columns behind it.
const SNAP_ROWS: u32 = 4;
const SNAP_DEPTH: i32 = 10;

/// What a person can do by key or by button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Up,
    Down,
    Flip,
    /// Picks up the ship on a card, counting from 0, or puts it back.
    Ship(usize),
    /// The same for the block.
    Block,
    LastShip,
    /// Plays the piece in hand, or picks up the last ship.
    Play,
    /// Plays the block, or picks it up.
    PlayBlock,
    PutBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Empty,
    Ship,
    Block,
}

#[derive(Component)]
pub struct Hand {
    pub grip: Grip,
    /// The last one chosen. Where ships are dealt, the dealt one stands in for it.
    ship: Piece,
    pub flipped: bool,
    /// A ship takes only its row.
    aim: Cell,
    /// Where the pointer was last, so that a click without a move keeps what the keys have aimed.
    pointer: Option<Cell>,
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

impl Hand {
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

/// A person's hand at work.
pub struct Handling<'a> {
    pub hand: &'a mut Hand,
    pub orders: &'a mut Orders,
    pub game: &'a Match,
    pub side: Side,
    pub aids: Settings,
}

impl Handling<'_> {
    pub fn point(&mut self, input: BoardInput) {
        let (BoardInput::Hover(cell) | BoardInput::Drag(cell) | BoardInput::Press(cell) | BoardInput::RightPress(cell)) =
            input
        else {
            return;
        };
        if self.hand.pointer.replace(cell) != Some(cell) {
            self.hand.aim = Cell::new(cell.x.clamp(0, BOARD.width - 1), cell.y.clamp(0, BOARD.height - 1));
        }
        match input {
            BoardInput::RightPress(_) => self.press(Control::Flip),
            BoardInput::Press(_) => self.press(Control::Play),
            _ => {}
        }
    }

    pub fn press(&mut self, control: Control) {
        let position = self.game.position();
        let in_hand = self.hand.piece(position, self.side);
        match (control, self.game.phase()) {
            (Control::Up, _) => self.nudge(-1),
            (Control::Down, _) => self.nudge(1),
            (Control::Flip, _) => self.hand.flipped ^= true,
            (Control::PutBack, _) => self.hand.grip = Grip::Empty,
            (_, Phase::Past) => self.hand.complain("this is the past; take over to play from here", self.hand.aim),
            (_, Phase::CutShort | Phase::Aftermath | Phase::Over) => {}
            (Control::Ship(card), _) => {
                position.ships(self.side).nth(card).into_iter().for_each(|ship| self.toggle(ship))
            }
            (Control::Block, _) => self.toggle(Piece::BLOCK),
            (Control::PlayBlock, _) if in_hand != Some(Piece::BLOCK) => self.pick_up(Piece::BLOCK),
            (Control::LastShip, _) => self.pick_up(self.hand.ship),
            (Control::Play, _) if in_hand.is_none() => self.pick_up(self.hand.ship),
            (Control::Play | Control::PlayBlock, _) => self.play(),
        }
    }

    /// A block that has snapped comes free at the first press.
    fn nudge(&mut self, rows: i32) {
        let before = self.hand.aimed(self.game, self.side);
        let field = self.game.position().field();
        if self.hand.grip != Grip::Block {
            self.hand.aim.y = field.nearest_firing_row(field.nearest_firing_row(self.hand.aim.y) + rows);
            return;
        }
        while self.hand.aimed(self.game, self.side) == before && BOARD.rows().contains(&(self.hand.aim.y + rows)) {
            self.hand.aim.y += rows;
        }
    }

    fn toggle(&mut self, piece: Piece) {
        if self.hand.piece(self.game.position(), self.side) == Some(piece) {
            self.hand.grip = Grip::Empty;
        } else {
            self.pick_up(piece);
        }
    }

    fn pick_up(&mut self, piece: Piece) {
        if let Err(reason) = lesson::may_pick_up(self.game, piece) {
            return self.hand.complain(reason, self.hand.aim);
        }
        self.hand.complaint = None;
        if piece != Piece::BLOCK {
            (self.hand.grip, self.hand.ship) = (Grip::Ship, piece);
            return;
        }
        self.hand.grip = Grip::Block;
        // It starts at the shield for the largest ship that is coming, and of those the nearest.
        let shields = self.game.incoming(self.side).into_iter().rev().filter(|ship| ship.shield.is_some());
        if let Some(shield) = shields.max_by_key(|ship| ship.shot.cells().count()).and_then(|ship| ship.shield) {
            self.hand.aim = self.game.position().placement(self.side, shield).anchor;
        }
    }

    /// In real time a shot may wait for its moment. Otherwise it goes now or not at all, so that its forecast is true.
    fn play(&mut self) {
        let (position, side) = (self.game.position(), self.side);
        let Some(action) = self.hand.aimed(self.game, side) else { return };
        if let Err(reason) = lesson::may_play_piece(self.game) {
            return self.hand.complain(reason, self.hand.aim);
        }
        let ruling = match self.aids.real_time {
            true => Ok(()),
            false if self.hand.played_at == Some(position.generation()) => Err(Refusal::Reloading),
            false => judge(position, side, action),
        };
        match ruling.and_then(|()| self.orders.give(action, position, side)) {
            Err(refusal) => self.hand.complain(refusal, position.placement(side, action).anchor),
            Ok(()) => {
                (self.hand.played_at, self.hand.complaint) = (Some(position.generation()), None);
                self.hand.grip = if self.aids.pause_when_ready { Grip::Ship } else { Grip::Empty };
            }
        }
    }
}
