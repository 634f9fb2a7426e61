//! What each control does to a person's hand and orders.

use bevy::log::debug;

use crate::{
    duel::{Card, Refusal, Side, judge},
    game::{
        scenes::duel::{
            matches::{Match, Orders, Phase},
            person::{Aids, Control, Grip, PlayerHand},
            progress::Lesson,
        },
        shell::pointer::BoardInput,
    },
    life::Cell,
};

/// A purge starts on a danger that is within this many cells of a core.
const PURGE_SEARCH: i64 = 30;

/// All that is needed to carry out one person's controls.
pub struct Handling<'a, 'w, 's> {
    pub hand: &'a mut PlayerHand,
    pub orders: &'a mut Orders,
    pub game: &'a Match<'w, 's>,
    pub lesson: Option<Lesson>,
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
        let in_hand = self.hand.card(position, self.side);
        match (control, self.game.phase()) {
            (Control::Up, _) => self.nudge(-1),
            (Control::Down, _) => self.nudge(1),
            (Control::Flip, _) if in_hand == Some(Card::Purge) => self.shift_purge(),
            (Control::Flip, _) => (self.hand.flipped, self.hand.complaint) = (!self.hand.flipped, None),
            (Control::PutBack, _) => self.hand.grip = Grip::Empty,
            _ if self.game.instant_replay().is_some() => {}
            (_, Phase::Past) => self.hand.complain("this is the past; take over to play from here", self.hand.aim),
            (_, Phase::CutShort | Phase::Aftermath | Phase::Over) => {}
            (Control::Ship(card), _) => {
                if let Some(ship) = position.ships(self.side).nth(card) {
                    self.toggle(Card::Ship(ship));
                }
            }
            (Control::Toggle(card), _) => self.toggle(card),
            (Control::PickUpOrPlay(card), _) if in_hand != Some(card) => self.pick_up(card),
            (Control::LastShip, _) => self.pick_up_last_ship(),
            (Control::Play, _) if in_hand.is_none() => self.pick_up_last_ship(),
            (Control::Play | Control::PickUpOrPlay(_), _) => self.play(),
        }
    }

    /// Moves the aim up or down, as far as it takes to move the piece. So a block that has snapped comes free at once.
    fn nudge(&mut self, rows: i64) {
        self.hand.complaint = None;
        let (position, start) = (self.game.position(), self.hand.aim);
        let before = self.hand.aimed(position, self.side);
        while position.arena().board().rows().contains(&(self.hand.aim.y + rows)) {
            self.hand.aim.y += rows;
            if before.is_none() || self.hand.aimed(position, self.side) != before {
                return;
            }
        }
        self.hand.aim = start;
    }

    /// The keys have no left and right, so Flip moves a purge a step towards the cores, and from there to the front.
    fn shift_purge(&mut self) {
        let base = self.game.position().base(self.side);
        let step = base.spec.supplies.purges.unwrap_or_default().reach;
        let depth = base.column(self.hand.aim.x).min(base.spec.zone_end) - step;
        self.hand.aim.x = base.column(if depth < step { base.spec.zone_end - step } else { depth });
    }

    fn toggle(&mut self, card: Card) {
        if self.hand.card(self.game.position(), self.side) == Some(card) {
            self.hand.grip = Grip::Empty;
        } else {
            self.pick_up(card);
        }
    }

    fn pick_up_last_ship(&mut self) {
        let mut ships = self.game.position().ships(self.side);
        if let Some(ship) = ships.clone().find(|&ship| ship == self.hand.ship).or_else(|| ships.next()) {
            self.pick_up(Card::Ship(ship));
        }
    }

    fn pick_up(&mut self, card: Card) {
        if self.game.position().cards(self.side).all(|own| own != card) {
            return;
        } else if let Some(reason) = self.lesson.and_then(|lesson| lesson.forbids(card)) {
            return self.hand.complain(reason, self.hand.aim);
        }
        self.hand.complaint = None;
        self.hand.aim = self.first_aim(card).unwrap_or(self.hand.aim);
        match card {
            Card::Ship(ship) => (self.hand.grip, self.hand.ship) = (Grip::Ship, ship),
            Card::Block => self.hand.grip = Grip::Block,
            Card::Purge => self.hand.grip = Grip::Purge,
        }
    }

    /// A block starts at the shield of the largest ship that is coming, and a purge on what is nearest to a core.
    fn first_aim(&self, card: Card) -> Option<Cell> {
        let (position, side) = (self.game.position(), self.side);
        match card {
            Card::Ship(_) => None,
            Card::Block => {
                let shields =
                    position.incoming(side).rev().filter_map(|ship| Some((ship, ship.open_shield(position)?)));
                let (_, shield) = shields.max_by_key(|(ship, _)| ship.launch.cells().count())?;
                Some(position.bounds(side, shield).corner())
            }
            Card::Purge => position.nearest_danger(side, PURGE_SEARCH),
        }
    }

    /// In real time a shot may wait for its moment. Otherwise it goes now or not at all, so that its forecast is true.
    fn play(&mut self) {
        let (position, side) = (self.game.position(), self.side);
        let Some(action) = self.hand.aimed(position, side) else { return };
        let ruling = match self.aids.real_time {
            true => Ok(()),
            false if self.hand.played_at == Some(position.generation()) => Err(Refusal::Reloading),
            false => judge(position, side, action),
        };
        match ruling.and_then(|()| self.orders.give(action, position, side)) {
            Err(refusal) => self.hand.complain(refusal, position.bounds(side, action).centre()),
            Ok(()) => {
                debug!("ordered {action:?} at generation {}", position.generation());
                (self.hand.played_at, self.hand.complaint) = (Some(position.generation()), None);
                self.hand.grip = if self.aids.keeps_ship { Grip::Ship } else { Grip::Empty };
            }
        }
    }
}
