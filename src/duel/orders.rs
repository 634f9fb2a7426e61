//! What has been ordered for a side and not yet carried out. For a person, this is the player that the referee asks.

use std::task::Poll;

use super::{Move, Player, PlayerTurn, Position, Refusal, Ruling, Shot, Side, judge, pad_is_clear, reflex_block};

/// Generations for which an armed shot waits for its pad. Whatever is only passing has gone by then.
const PAD_PATIENCE: u32 = 45;

#[derive(Default)]
pub struct StandingOrders {
    /// The shot that leaves in the first legal generation.
    pub armed: Option<Shot>,
    /// The block or the purge that goes down next. A block waits for the gap after the last one.
    pub placing: Option<Move>,
    /// Whether blocking on contact is switched off.
    pub holds_reflex_back: bool,
    /// An order that had to be given up, until somebody takes note of it.
    pub dropped: Option<(Move, Refusal)>,
    waited_for_pad: u32,
}

impl Player for StandingOrders {
    fn answer(&mut self, PlayerTurn { position, side, mut chance }: PlayerTurn) -> Poll<Option<Move>> {
        let reflex = (!self.holds_reflex_back).then(|| reflex_block(position, side, &mut chance)).flatten();
        let wishes = [self.placing, reflex, self.armed.map(Move::Fire)];
        Poll::Ready(wishes.into_iter().flatten().find(|&wish| judge(position, side, wish).is_ok()))
    }

    /// Drops the orders that were carried out or no longer can be.
    fn hear(&mut self, ruling: Ruling, position: &Position, side: Side) {
        if let Ruling::Allowed(action) = ruling {
            self.withdraw(action);
        }
        if let Some(action) = self.placing.take() {
            self.dropped = self.give(action, position, side).err().map(|refusal| (action, refusal));
        }
        let is_waiting = self.armed.is_some_and(|shot| !pad_is_clear(position, side, shot));
        self.waited_for_pad = if is_waiting { self.waited_for_pad + 1 } else { 0 };
        if let Some(shot) = self.armed.take_if(|_| self.waited_for_pad >= PAD_PATIENCE) {
            self.dropped = Some((Move::Fire(shot), Refusal::PadOccupied));
        }
    }
}

impl StandingOrders {
    /// Takes an order. Ordering the shot that is already armed cancels that shot.
    pub fn give(&mut self, action: Move, position: &Position, side: Side) -> Result<(), Refusal> {
        match (action, judge(position, side, action)) {
            (Move::Fire(shot), _) => self.armed = Some(shot).filter(|_| self.armed != Some(shot)),
            (_, Ok(()) | Err(Refusal::TooSoon)) => self.placing = Some(action),
            (_, Err(refusal)) => return Err(refusal),
        }
        Ok(())
    }

    /// Takes back one order, if it stands. Returns whether it did.
    pub fn withdraw(&mut self, action: Move) -> bool {
        self.armed.take_if(|shot| Move::Fire(*shot) == action).is_some()
            || self.placing.take_if(|placing| *placing == action).is_some()
    }

    pub fn cancel(&mut self) {
        (self.armed, self.placing) = (None, None);
    }

    pub fn is_empty(&self) -> bool {
        self.armed.is_none() && self.placing.is_none()
    }
}
