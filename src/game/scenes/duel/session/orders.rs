//! A person's standing orders: the aim, the armed shot and the block to place.

use std::{fmt::Display, task::Poll};

use bevy::prelude::*;

use super::current::{Match, Phase};
use crate::{
    duel::{BOARD, Move, Player, PlayerTurn, Position, Refusal, Ruling, Shot, Side, judge, reflex_block},
    game::shell::pointer::BoardInput,
    life::Cell,
    text::sentence,
};

/// In seconds.
const COMPLAINT_TIME: f32 = 2.5;

/// What a person can do by key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Up,
    Down,
    Flip,
    Fire,
    Block,
}

#[derive(Component)]
pub struct Orders {
    pub aim: Shot,
    /// Where the pointer would put a block. While there is one, the pointer is not aiming.
    pub block_in_hand: Option<Move>,
    /// It leaves at the first legal generation.
    pub armed: Option<Shot>,
    /// It goes down with the next generation.
    pub block: Option<Move>,
    pub blocks_on_contact: bool,
    pub complaint: Option<Complaint>,
    /// Whether the match has paused itself until this player fires.
    pub holds_the_match: bool,
}

/// Why the last order was refused.
pub struct Complaint {
    pub text: String,
    pub at: Cell,
    pub timer: Timer,
}

impl Default for Orders {
    fn default() -> Self {
        Self {
            aim: Shot { row: BOARD.centre().y - 1, flipped: false },
            block_in_hand: None,
            armed: None,
            block: None,
            blocks_on_contact: false,
            complaint: None,
            holds_the_match: false,
        }
    }
}

impl Player for Orders {
    /// Block timing is exact to the generation, so the reflex comes before anything that a person asked for.
    fn answer(&mut self, PlayerTurn { position, side, mut chance }: PlayerTurn) -> Poll<Option<Move>> {
        let reflex = self.blocks_on_contact.then(|| reflex_block(position, side, &mut chance)).flatten();
        let wishes = [reflex, self.block, self.armed.map(Move::Fire)];
        Poll::Ready(wishes.into_iter().flatten().find(|&wish| judge(position, side, wish).is_ok()))
    }

    /// Drops the orders that were carried out or no longer can be.
    fn hear(&mut self, ruling: Ruling, position: &Position, side: Side) {
        self.holds_the_match = false;
        self.armed.take_if(|shot| ruling == Ruling::Allowed(Move::Fire(*shot)));
        if let Some(block) = self.block.take().filter(|&block| ruling != Ruling::Allowed(block)) {
            self.order_block(position, side, block);
        }
    }
}

impl Orders {
    /// True only in the generation in which the ship becomes ready.
    pub fn has_ship_with_nowhere_to_go(&self, position: &Position, side: Side) -> bool {
        let has_just_reloaded = position.generation() == position.supplies(side).ship_ready_at.max(1);
        has_just_reloaded && self.armed.is_none() && position.verdict().is_none()
    }

    pub fn point(&mut self, input: BoardInput, game: &Match, side: Side) {
        let (BoardInput::Hover(cell) | BoardInput::Drag(cell) | BoardInput::Press(cell) | BoardInput::RightPress(cell)) =
            input
        else {
            return;
        };
        let field = game.position().field();
        let block_here = || Move::block_at(side, side.column(cell.x).min(field.front_depth()), cell.y);
        self.aim.row = field.nearest_firing_row(cell.y);
        self.block_in_hand = field.zone(side).contains(cell).then(block_here);
        match input {
            BoardInput::RightPress(_) => self.aim.flipped ^= true,
            BoardInput::Press(_) => self.click(cell, game, side),
            _ => {}
        }
    }

    pub fn press(&mut self, control: Control, game: &Match, side: Side) {
        let (position, field) = (game.position(), game.position().field());
        self.block_in_hand = None;
        match control {
            Control::Up => self.aim.row = field.nearest_firing_row(self.aim.row - 1),
            Control::Down => self.aim.row = field.nearest_firing_row(self.aim.row + 1),
            Control::Flip => self.aim.flipped ^= true,
            _ if game.phase() != Phase::Live => {}
            Control::Fire => self.pull_trigger(),
            Control::Block => self.order_block(position, side, Move::block_at(side, field.front_depth(), self.aim.row)),
        }
    }

    fn click(&mut self, cell: Cell, game: &Match, side: Side) {
        let field = game.position().field();
        match (game.phase(), self.block_in_hand) {
            (Phase::Past, _) => self.complain("this is the past; take over to play from here", cell),
            (Phase::Live, Some(block)) => self.order_block(game.position(), side, block),
            (Phase::Live, None) if field.firing_rows().contains(&cell.y) => self.pull_trigger(),
            (Phase::Live, None) => self.complain(Refusal::BadRow(field.firing_rows), cell),
            _ => {}
        }
    }

    fn order_block(&mut self, position: &Position, side: Side, block: Move) {
        match judge(position, side, block) {
            Ok(()) | Err(Refusal::TooSoon) => self.block = Some(block),
            Err(refusal) => self.complain(refusal, position.placement(side, block).anchor),
        }
    }

    /// Arms the aimed shot, or cancels it if it is armed already.
    fn pull_trigger(&mut self) {
        self.armed = Some(self.aim).filter(|_| self.armed != Some(self.aim));
    }

    fn complain(&mut self, reason: impl Display, at: Cell) {
        let timer = Timer::from_seconds(COMPLAINT_TIME, TimerMode::Once);
        self.complaint = Some(Complaint { text: sentence(reason), at, timer });
    }
}
