//! What each control does to a person's hand and orders.

use bevy::log::debug;

use crate::{
    duel::{Refusal, Side, judge},
    game::{
        scenes::duel::{
            matches::{Match, Orders, Phase},
            person::{Aids, Control, Grip, PlayerHand},
            progress::Step,
        },
        shell::pointer::BoardInput,
    },
    pieces::Piece,
};

/// All that is needed to carry out one person's controls.
pub struct Handling<'a, 'w, 's> {
    pub hand: &'a mut PlayerHand,
    pub orders: &'a mut Orders,
    pub game: &'a Match<'w, 's>,
    pub lesson: Option<Step>,
    pub side: Side,
    pub aids: Aids,
}

impl Handling<'_, '_, '_> {
    pub fn point(&mut self, input: BoardInput) {
        let (BoardInput::Hover(cell) | BoardInput::Drag(cell) | BoardInput::Press(cell) | BoardInput::RightPress(cell)) =
            input
        else {
            return;
        };
        if self.hand.pointer.replace(cell) != Some(cell) {
            self.hand.complaint = None;
            self.hand.aim = self.game.position().arena().board().nearest(cell);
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
            (Control::Flip, _) => (self.hand.flipped, self.hand.complaint) = (!self.hand.flipped, None),
            (Control::PutBack, _) => self.hand.grip = Grip::Empty,
            (_, Phase::Past) => self.hand.complain("this is the past; take over to play from here", self.hand.aim),
            (_, Phase::CutShort | Phase::Aftermath | Phase::Over) => {}
            (Control::Ship(card), _) => {
                if let Some(ship) = position.ships(self.side).nth(card) {
                    self.toggle(ship);
                }
            }
            (Control::Block, _) => self.toggle(Piece::block()),
            (Control::PlayBlock, _) if in_hand != Some(Piece::block()) => self.pick_up(Piece::block()),
            (Control::LastShip, _) => self.pick_up(self.hand.ship),
            (Control::Play, _) if in_hand.is_none() => self.pick_up(self.hand.ship),
            (Control::Play | Control::PlayBlock, _) => self.play(),
        }
    }

    /// Moves the aim up or down. A block that has snapped to a shield comes free at the first press.
    fn nudge(&mut self, rows: i64) {
        self.hand.complaint = None;
        let before = self.hand.aimed(self.game, self.side);
        let (base, board) = (self.game.position().base(self.side), self.game.position().arena().board());
        if self.hand.grip != Grip::Block {
            self.hand.aim.y = base.nearest_firing_row(base.nearest_firing_row(self.hand.aim.y) + rows);
            return;
        }
        while self.hand.aimed(self.game, self.side) == before && board.rows().contains(&(self.hand.aim.y + rows)) {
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
        if let Some(reason) = self.lesson.and_then(|step| step.forbids_picking_up(piece)) {
            return self.hand.complain(reason, self.hand.aim);
        }
        self.hand.complaint = None;
        if !piece.is_block() {
            (self.hand.grip, self.hand.ship) = (Grip::Ship, piece);
            return;
        }
        self.hand.grip = Grip::Block;
        // The block starts at the shield for the largest ship that is coming, and of those the nearest.
        let shields = self.game.incoming(self.side).into_iter().rev().filter(|ship| ship.shield.is_some());
        if let Some(shield) = shields.max_by_key(|ship| ship.shot.cells().count()).and_then(|ship| ship.shield) {
            self.hand.aim = self.game.position().placement(self.side, shield).anchor;
        }
    }

    /// In real time a shot may wait for its moment. Otherwise it goes now or not at all, so that its forecast is true.
    fn play(&mut self) {
        let (position, side) = (self.game.position(), self.side);
        let Some(action) = self.hand.aimed(self.game, side) else { return };
        if let Some(reason) = self.lesson.and_then(Step::forbids_playing) {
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
                debug!("ordered {action:?} at generation {}", position.generation());
                (self.hand.played_at, self.hand.complaint) = (Some(position.generation()), None);
                self.hand.grip = if self.aids.keeps_ship { Grip::Ship } else { Grip::Empty };
            }
        }
    }
}
