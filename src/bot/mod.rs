//! Bots: other programs that play, by reading and writing one JSON object a line. `docs/bots.md` has the protocol.

mod command;
mod error;
mod log;
mod messages;
mod pipes;
mod process;
#[cfg_attr(target_family = "wasm", path = "no_process_tree.rs")]
mod process_tree;
mod replies;

use std::{task::Poll, time::Duration};

pub use command::BotCommand;
use error::BotError;
pub use log::Log;
use pipes::Pipes;
pub use process::{ProcessHandle, ProcessHandles, end_all};
use rand::RngExt;
use replies::Reply;
use serde_json::Value;

use crate::{
    duel::{Move, Outlook, PerSide, Player, PlayerTurn, Position, Refusal, Ruling, Side, judge, reflex_block},
    text::{clipped, grouped},
};

const TIME_TO_START: Duration = Duration::from_secs(5);
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);
/// The time that a bot gets after its input has closed, so that it can save what it has learnt.
const TIME_TO_EXIT: Duration = Duration::from_secs(5);
const FORECASTS_A_TURN: u32 = 12;
/// The number of seeds that a bot can be given. Many matches share each, so it does not reveal the match's seed.
const BOT_SEEDS: u32 = 100_000;

/// One bot in one match. Its program is started on its first turn, and each turn blocks until the program answers.
pub struct Bot {
    command: BotCommand,
    process: ProcessHandle,
    log: Log,
    pipes: Option<Pipes>,
    has_reflexes: bool,
    waits_until: u32,
    had_contact: bool,
    refused: Option<Refusal>,
    /// The refusal that was logged last. A repeat of it is not logged, so that it cannot fill the log.
    last_logged: Option<Refusal>,
    forfeit: Option<String>,
}

impl Bot {
    pub fn new(command: BotCommand, process: ProcessHandle, log: Log) -> Self {
        Self {
            command,
            process,
            log,
            pipes: None,
            has_reflexes: true,
            waits_until: 0,
            had_contact: false,
            refused: None,
            last_logged: None,
            forfeit: None,
        }
    }

    fn take_turn(&mut self, PlayerTurn { position, side, mut chance }: PlayerTurn) -> Result<Option<Move>, BotError> {
        if self.pipes.is_none() {
            let greeting = messages::greeting(position, side, chance.random_range(0..BOT_SEEDS));
            let hello = self.ask(&greeting, TIME_TO_START, replies::hello)?;
            self.command.learn_name(&hello.name);
            self.has_reflexes = hello.reflex.unwrap_or(true);
        }
        let has_contact = position.has_contact(side);
        let is_new_contact = !std::mem::replace(&mut self.had_contact, has_contact) && has_contact;
        if self.has_reflexes
            && let Some(block) = reflex_block(position, side, &mut chance)
        {
            return Ok(Some(block));
        } else if position.generation() < self.waits_until && (self.has_reflexes || !is_new_contact) {
            return Ok(None);
        }
        self.ask_for_move(position, side)
    }

    /// Sends the turn to the bot, and answers its requests for forecasts until it plays or waits.
    fn ask_for_move(&mut self, position: &Position, side: Side) -> Result<Option<Move>, BotError> {
        let (mut message, mut forecasts_left) = (messages::turn(position, side, self.refused.take()), FORECASTS_A_TURN);
        let (mut outlook, ships) = (None, position.arena().ships());
        self.waits_until = 0;
        loop {
            let shot = match self.ask(&message, TIME_TO_ANSWER, |line| replies::reply(line, &ships))? {
                Reply::Play(action) => return Ok(Some(action)),
                Reply::Wait(generations) => {
                    self.waits_until = position.generation().saturating_add(generations);
                    return Ok(None);
                }
                Reply::Forecast(shot) => Move::Fire(shot),
            };
            forecasts_left = forecasts_left.checked_sub(1).ok_or(BotError::TooManyForecasts)?;
            // Only shots that can be fired at once are forecast, so the same outlook serves every ship.
            let reflexes = PerSide::facing(side, self.has_reflexes, true);
            let look = || Outlook::new(position, side, shot.card(), reflexes);
            let forecast = judge(position, side, shot).is_ok().then(|| outlook.get_or_insert_with(look).forecast(shot));
            message = messages::forecast(forecast.as_ref(), side, forecasts_left);
        }
    }

    fn ask<T>(
        &mut self,
        message: &Value,
        wait: Duration,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<T, BotError> {
        let pipes = match &mut self.pipes {
            Some(pipes) => pipes,
            None => self.pipes.insert(Pipes::open(&self.command, self.process.clone(), self.log.clone())?),
        };
        let (number, line) = pipes.exchange(message.to_string(), wait)?;
        read(&line).map_err(|problem| BotError::BadReply { number, line: clipped(line.trim(), 100), problem })
    }

    fn record_forfeit(&mut self, error: &BotError, generation: u32) {
        if !matches!(error, BotError::BadReply { .. } | BotError::TooManyForecasts) {
            // The bot is stuck or out of control and will not notice that its input has closed, so kill it.
            self.process.end();
        }
        // Dropping the pipes waits until the last of the bot's standard error is in the log.
        self.pipes = None;
        let last_words = self.log.last_words().filter(|_| matches!(error, BotError::Ended(_)));
        let last_words = last_words.map(|line| format!(". Its last words were `{line}`")).unwrap_or_default();
        self.forfeit = Some(format!("at generation {}, {error}{last_words}", grouped(generation)));
    }
}

impl Player for Bot {
    fn answer(&mut self, turn: PlayerTurn) -> Poll<Option<Move>> {
        let generation = turn.position.generation();
        if self.forfeit.is_some() {
            return Poll::Ready(None);
        }
        Poll::Ready(self.take_turn(turn).inspect_err(|error| self.record_forfeit(error, generation)).unwrap_or(None))
    }

    fn hear(&mut self, ruling: Ruling, position: &Position, _: Side) {
        if let Ruling::Refused(_, refusal) = ruling {
            self.refused = Some(refusal);
            if self.last_logged.replace(refusal) != Some(refusal) {
                self.log.add(&format!("Refused at generation {}: {refusal}", grouped(position.generation() - 1)));
            }
        }
        if position.verdict().is_some() {
            self.pipes = None;
        }
    }

    fn has_reflexes(&self) -> bool {
        self.has_reflexes
    }

    fn forfeit(&self) -> Option<String> {
        self.forfeit.clone()
    }
}
