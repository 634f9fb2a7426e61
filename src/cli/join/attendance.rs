//! The terminal's stay in a room: one match of a duel, or a tournament for as long as it has a part in it.

use std::{
    thread,
    time::{Duration, Instant},
};

use crate::{
    cli::{CliError, interrupt, participant::Participant},
    duel::{Entrant, Replay},
    room::{Client, Code, MatchId, Program, Request},
};

/// An arrival wakes the thread, so this only keeps the client's timers going.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);

pub struct Attendance<'a> {
    pub client: Client,
    player: Option<&'a Participant>,
    program: Option<Program<'a>>,
    /// The number of players with which it will start its tournament.
    starts_with: Option<usize>,
    wants_results: bool,
    /// The matches whose results have been given.
    told: Vec<MatchId>,
    polled_at: Instant,
}

impl<'a> Attendance<'a> {
    pub fn new(
        client: Client,
        player: Option<&'a Participant>,
        starts_with: Option<usize>,
        wants_results: bool,
    ) -> Self {
        Self { client, player, program: None, starts_with, wants_results, told: Vec::new(), polled_at: Instant::now() }
    }

    pub fn enter(&mut self) -> Result<Code, CliError> {
        loop {
            self.poll()?;
            let Some(((room, you), code)) = self.client.room().zip(self.client.code()) else {
                thread::park_timeout(LONGEST_SLEEP);
                continue;
            };
            let has_missed_draw = room.is_under_way() && room.bracket.as_ref().is_some_and(|it| !it.has(you.id));
            return Err(CliError::Refused(if self.player.is_some() && !you.plays {
                format!("room {code} has no free seat; --watch needs none")
            } else if you.plays && has_missed_draw {
                format!("the tournament in room {code} has begun; --watch can still follow it")
            } else if self.wants_results && !room.is_tournament {
                format!("room {code} is a duel, so it has no table for --results")
            } else {
                return Ok(code.clone());
            }));
        }
    }

    /// Plays or watches until a match ends, and returns that. `None` once there is nothing more to stay for.
    pub fn next_result(&mut self) -> Result<Option<Replay>, CliError> {
        while !self.is_done() {
            // A match that ended just before the visit did still counts.
            let polled = self.poll();
            if !matches!(polled, Err(CliError::Interrupted)) && self.play()? {
                continue;
            } else if let Some(feed) = self.client.feed().filter(|feed| feed.is_over() && !self.told.contains(&feed.id))
            {
                self.told.push(feed.id);
                return Ok(Some(feed.to_replay()));
            }
            polled?;
            self.start_if_full();
            self.follow_next();
            thread::park_timeout(LONGEST_SLEEP);
        }
        Ok(None)
    }

    pub fn last_replay(&self) -> Option<Replay> {
        self.client.feed().map(|feed| feed.to_replay())
    }

    pub fn leave(mut self) {
        self.client.ask(Request::Leave);
        let asked_at = Instant::now();
        while self.client.is_connected() && asked_at.elapsed() < TIME_TO_LEAVE {
            thread::park_timeout(LONGEST_SLEEP);
            self.client.poll(Duration::ZERO);
        }
    }

    fn poll(&mut self) -> Result<(), CliError> {
        let elapsed = std::mem::replace(&mut self.polled_at, Instant::now()).elapsed();
        for news in self.client.poll(elapsed) {
            self.program.iter_mut().for_each(|program| program.hear(&news));
        }
        interrupt::check()?;
        self.client.end().map_or(Ok(()), |cause| Err(CliError::Refused(cause.to_owned())))
    }

    /// Returns whether the player had anything to do. The server plays a design, so that has nothing.
    fn play(&mut self) -> Result<bool, CliError> {
        let (Some(player), Some(feed)) = (self.player, self.client.feed()) else { return Ok(false) };
        if self.program.as_ref().is_none_or(|program| program.id != feed.id) {
            self.program = Program::new(&self.client, || player.new_player());
        }
        let (is_over, Some(program)) = (feed.is_over(), &mut self.program) else { return Ok(false) };
        match program.failure() {
            Some(reason) if is_over => Err(CliError::Refused(format!("the bot forfeited: {reason}"))),
            _ => Ok(program.step(&mut self.client)),
        }
    }

    fn start_if_full(&mut self) {
        let players = self.client.room().map_or(0, |(room, _)| room.players().filter(|it| it.is_connected).count());
        if self.starts_with.take_if(|wanted| players >= *wanted && self.client.is_connected()).is_some() {
            self.client.ask(Request::Start);
        }
    }

    /// A player follows its own matches. Anybody else follows the best, and at the end the last.
    fn follow_next(&mut self) {
        let Some((room, you)) = self.client.room() else { return };
        let is_busy = self.client.followed().is_some_and(|id| !self.told.contains(&id) && room.summary(id).is_some());
        let next = match self.player {
            Some(_) => room.last_match_of(you.id),
            None => room.match_to_watch().or(room.matches.last().filter(|_| !room.is_tournament)),
        };
        if let Some(id) = next.map(|summary| summary.id).filter(|id| !is_busy && !self.told.contains(id)) {
            self.client.follow(id);
        }
    }

    fn is_done(&self) -> bool {
        let Some((room, you)) = self.client.room().filter(|_| !self.told.is_empty()) else { return false };
        let last = if self.player.is_some() { room.last_match_of(you.id) } else { room.matches.last() };
        let is_needed =
            if self.player.is_none() || self.wants_results { room.is_under_way() } else { room.is_engaged(you.id) };
        !room.is_tournament || !is_needed && last.is_none_or(|last| self.told.contains(&last.id))
    }
}
