//! A bot in a seat. It is talked to on a thread of its own, so a slow one holds up the match and not the window.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    task::Poll,
    thread,
    time::Duration,
};

use bevy::{platform::cell::SyncCell, prelude::*};

use crate::{
    bot::{Bot, BotCommand, Log, ProcessHandles},
    duel::{Move, Player, PlayerTurn, Position, Ruling, Side},
    random::Stream,
};

/// Most answers come within this, and a frame can then play many generations.
const QUICK_ANSWER: Duration = Duration::from_millis(2);

/// Despawning it closes the program's input, and its thread then gives the program time to exit.
#[derive(Component)]
pub struct SeatedBot {
    pub log: Log,
    requests: Sender<BotRequest>,
    /// This field is dropped after `requests`, so that the bot is told to end before it is waited for.
    _started: StartedBots,
    answers: SyncCell<Receiver<Answer>>,
    /// Whether it has been asked in the generation that is being played.
    is_asked: bool,
    answer: Option<Answer>,
}

/// The bots that may still be running. The game waits for them as it ends, once the last copy of this has gone.
#[derive(Resource, Clone, Default)]
pub struct StartedBots(Arc<ProcessHandles>);

enum BotRequest {
    Ask(Position, Side, Stream),
    Tell(Ruling, Position, Side),
}

/// A move or a pass, and the reason if the bot forfeits.
type Answer = (Option<Move>, Option<String>);

impl SeatedBot {
    pub fn new(command: BotCommand, started: &StartedBots) -> Self {
        let (log, process) = (Log::default(), started.0.add());
        let ((requests, to_do), (reply, answers)) = (mpsc::channel(), mpsc::channel());
        let mut bot = Bot::new(command, process, log.clone());
        thread::spawn(move || {
            for request in to_do {
                match request {
                    BotRequest::Tell(ruling, position, side) => bot.hear(ruling, &position, side),
                    BotRequest::Ask(position, side, chance) => {
                        if let Poll::Ready(action) = bot.answer(PlayerTurn { position: &position, side, chance }) {
                            // Sending fails only if the seat has been despawned meanwhile.
                            let _ = reply.send((action, bot.forfeit()));
                        }
                    }
                }
            }
        });
        Self {
            log,
            requests,
            _started: started.clone(),
            answers: SyncCell::new(answers),
            is_asked: false,
            answer: None,
        }
    }
}

impl Player for SeatedBot {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        if self.answer.is_none() {
            let is_new = !std::mem::replace(&mut self.is_asked, true);
            if is_new {
                // A thread that has gone is noticed below.
                let _ = self.requests.send(BotRequest::Ask(turn.position.clone(), turn.side, turn.chance));
            }
            self.answer = match self.answers.get().recv_timeout(if is_new { QUICK_ANSWER } else { Duration::ZERO }) {
                Ok(answer) => Some(answer),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => Some((None, Some("the game has lost touch with it".to_owned()))),
            };
        }
        self.answer.as_ref().map_or(Poll::Pending, |&(action, _)| Poll::Ready(action))
    }

    fn hear(&mut self, ruling: Ruling, position: &Position, side: Side) {
        (self.is_asked, self.answer) = (false, None);
        let _ = self.requests.send(BotRequest::Tell(ruling, position.clone(), side));
    }

    fn forfeit(&self) -> Option<String> {
        self.answer.as_ref()?.1.clone()
    }
}
