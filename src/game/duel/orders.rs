//! A person's standing orders: the aim, the armed shot and the block to place.

use super::bout::{Bout, Phase};
use crate::{
    duel::{BOARD, Duel, FIRING_ROWS, Move, Position, Refusal, Shot, Side, block_zone, judge, reflex_block},
    game::{action::Control, clock::Clock, pointer::BoardInput, scene::Scene},
    life::Cell,
    text::sentence,
};

/// In seconds.
const COMPLAINT_TIME: f32 = 2.5;

pub struct Orders {
    pub aim: Shot,
    /// Where the pointer would put a block. While there is one, the pointer is not aiming.
    pub block_in_hand: Option<Move>,
    /// It leaves at the first legal generation.
    pub armed: Option<Shot>,
    /// It goes down with the next generation.
    pub block: Option<Move>,
    pub complaint: Option<Complaint>,
    /// Whether the match has paused itself until this player fires.
    holds_the_match: bool,
}

/// Why the last order was refused.
pub struct Complaint {
    pub text: String,
    pub at: Cell,
    pub seconds_left: f32,
}

impl Default for Orders {
    fn default() -> Self {
        let aim = Shot { row: BOARD.centre().y - 1, flipped: false };
        Self { aim, block_in_hand: None, armed: None, block: None, complaint: None, holds_the_match: false }
    }
}

impl Orders {
    /// Block timing is exact to the generation, so the reflex comes before anything that a person asked for.
    pub fn next_move(&self, duel: &Duel, side: Side, blocks_on_contact: bool) -> Option<Move> {
        let reflex =
            blocks_on_contact.then(|| reflex_block(duel.position(), side, &mut duel.player_stream(side))).flatten();
        let wishes = [reflex, self.block, self.armed.map(Move::Fire)];
        wishes.into_iter().flatten().find(|&wish| judge(duel.position(), side, wish).is_ok())
    }

    /// Drops the orders that were carried out or no longer can be. Returns whether a ship has just become ready
    /// with nowhere to go.
    pub fn follow_up(&mut self, position: &Position, side: Side, played: Option<Move>) -> bool {
        self.holds_the_match = false;
        self.armed.take_if(|shot| played == Some(Move::Fire(*shot)));
        self.block.take_if(|block| played == Some(*block));
        if let Some(block) = self.block.take() {
            self.order_block(position, side, block);
        }
        position.generation() == position.camp(side).ship_ready_at.max(1)
            && self.armed.is_none()
            && position.verdict().is_none()
    }

    pub fn hold_the_match(&mut self, clock: &mut Clock) {
        self.holds_the_match = true;
        clock.set_paused(Scene::Duel, true);
    }

    fn order_block(&mut self, position: &Position, side: Side, block: Move) {
        match (judge(position, side, block), block) {
            (Ok(()) | Err(Refusal::TooSoon), _) => self.block = Some(block),
            (Err(refusal), Move::Block(at)) => self.complain(refusal, at),
            (Err(_), Move::Fire(_)) => {}
        }
    }

    /// Arms the aimed shot, or cancels it if it is armed already.
    fn pull_trigger(&mut self, clock: &mut Clock) {
        self.armed = Some(self.aim).filter(|_| self.armed != Some(self.aim));
        if self.armed.is_some() && std::mem::take(&mut self.holds_the_match) {
            clock.set_paused(Scene::Duel, false);
        }
    }

    fn aim_at(&mut self, row: i32) {
        self.aim.row = row.clamp(*FIRING_ROWS.start(), *FIRING_ROWS.end());
    }

    fn complain(&mut self, reason: impl std::fmt::Display, at: Cell) {
        self.complaint = Some(Complaint { text: sentence(reason), at, seconds_left: COMPLAINT_TIME });
    }

    pub fn point(&mut self, input: BoardInput, bout: &Bout, side: Side, clock: &mut Clock) {
        let (BoardInput::Hover(cell) | BoardInput::Drag(cell) | BoardInput::Press(cell) | BoardInput::RightPress(cell)) =
            input
        else {
            return;
        };
        self.aim_at(cell.y);
        self.block_in_hand =
            block_zone(side).contains(cell).then(|| Move::block_at(side, side.column(cell.x).min(40), cell.y));
        match (input, self.block_in_hand) {
            (BoardInput::RightPress(_), _) => self.aim.flipped ^= true,
            (BoardInput::Press(_), _) if bout.phase() == Phase::Past => {
                self.complain("this is the past; take over to play from here", cell)
            }
            (BoardInput::Press(_), _) if bout.phase() != Phase::Live => {}
            (BoardInput::Press(_), Some(block)) => self.order_block(bout.shown().position(), side, block),
            (BoardInput::Press(_), None) if !FIRING_ROWS.contains(&cell.y) => self.complain(Refusal::BadRow, cell),
            (BoardInput::Press(_), None) => self.pull_trigger(clock),
            _ => {}
        }
    }

    pub fn press(&mut self, control: Control, bout: &Bout, side: Side, clock: &mut Clock) {
        self.block_in_hand = None;
        match control {
            Control::Up => self.aim_at(self.aim.row - 1),
            Control::Down => self.aim_at(self.aim.row + 1),
            Control::Flip => self.aim.flipped ^= true,
            _ if bout.phase() != Phase::Live => {}
            Control::Fire => self.pull_trigger(clock),
            Control::Block => self.order_block(bout.shown().position(), side, Move::block_at(side, 40, self.aim.row)),
        }
    }
}
