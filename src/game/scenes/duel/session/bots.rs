//! A bot in a seat. It is talked to on a thread of its own, so a slow one holds the generation and not the window.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    task::Poll,
    thread,
    time::Duration,
};

use bevy::{platform::cell::SyncCell, prelude::*};

use crate::{
    bot::{Bot, BotCommand, Leash, Log},
    duel::{Move, Player, PlayerTurn, Position, Ruling, Side},
    random::Stream,
};

/// Most answers come within this, and a frame can then play many generations.
const MOMENT: Duration = Duration::from_millis(2);

/// Despawning it ends the program.
#[derive(Component)]
pub struct SeatedBot {
    pub log: Log,
    leash: Leash,
    errands: Sender<Errand>,
    answers: SyncCell<Receiver<Answer>>,
    /// For the generation that is being played.
    is_asked: bool,
    answer: Option<Answer>,
}

enum Errand {
    Ask(Position, Side, Stream),
    Tell(Ruling, Position, Side),
}

/// A move or a pass, and why it forfeits.
type Answer = (Option<Move>, Option<String>);

impl SeatedBot {
    pub fn new(command: BotCommand) -> Self {
        let (log, leash) = (Log::default(), Leash::default());
        let ((errands, to_do), (reply, answers)) = (mpsc::channel(), mpsc::channel());
        let mut bot = Bot::new(command, leash.clone(), log.clone());
        thread::spawn(move || {
            for errand in to_do {
                match errand {
                    Errand::Tell(ruling, position, side) => bot.hear(ruling, &position, side),
                    Errand::Ask(position, side, chance) => {
                        if let Poll::Ready(action) = bot.answer(PlayerTurn { position: &position, side, chance }) {
                            // Nobody may be left to listen.
                            let _ = reply.send((action, bot.forfeit()));
                        }
                    }
                }
            }
        });
        Self { log, leash, errands, answers: SyncCell::new(answers), is_asked: false, answer: None }
    }
}

impl Player for SeatedBot {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        if self.answer.is_none() {
            let is_new = !std::mem::replace(&mut self.is_asked, true);
            if is_new {
                // A thread that has gone is noticed below.
                let _ = self.errands.send(Errand::Ask(turn.position.clone(), turn.side, turn.chance));
            }
            self.answer = match self.answers.get().recv_timeout(if is_new { MOMENT } else { Duration::ZERO }) {
                Ok(answer) => Some(answer),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => Some((None, Some("the game has lost touch with it".to_owned()))),
            };
        }
        self.answer.as_ref().map_or(Poll::Pending, |&(action, _)| Poll::Ready(action))
    }

    fn hear(&mut self, ruling: Ruling, position: &Position, side: Side) {
        (self.is_asked, self.answer) = (false, None);
        let _ = self.errands.send(Errand::Tell(ruling, position.clone(), side));
    }

    fn forfeit(&self) -> Option<String> {
        self.answer.as_ref()?.1.clone()
    }
}

impl Drop for SeatedBot {
    fn drop(&mut self) {
        self.leash.end();
    }
}
