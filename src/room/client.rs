//! One visit to a room, which outlasts any one connection.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Code, Entry, Feed, Hello, MatchId, Member, MemberId, Order, Progress, Reaction, Request, RoomState, Secret,
    ServerAddress, Update, VERSION, Welcome, feed::OutOfStep,
};
use crate::{
    duel::{Move, Replay, Side},
    json,
    text::clipped,
};

/// The server sends something every second, so a line that is silent for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
const TIME_TO_CONNECT: Duration = Duration::from_secs(10);
const RETRY_GAP: Duration = Duration::from_secs(1);
const TIME_TO_GIVE_UP: Duration = Duration::from_secs(90);
/// No more than this is counted between two polls, so that a phone that was locked does not give up as it wakes.
const LONGEST_STEP: Duration = Duration::from_secs(1);
const LONGEST_REASON: usize = 300;
const OUT_OF_STEP: &str = "the server sent something that this game cannot follow";

/// A WebSocket that never blocks. What is sent before it has opened waits for that, and dropping it closes it.
pub trait Line: Send + Sync {
    fn send(&mut self, text: String);
    fn receive(&mut self) -> Option<Arrival>;
}

pub enum Arrival {
    Text(String),
    /// The line has closed or could not be opened, for this cause.
    Closed(String),
}

/// Opens a line to a WebSocket's address.
pub type Dial = Box<dyn Fn(&str) -> Box<dyn Line> + Send + Sync>;

/// All that it takes to return to a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub server: ServerAddress,
    pub code: Code,
    pub secret: Secret,
    pub run: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Connecting,
    Connected,
    Reconnecting,
    /// The server cannot be reached, though the seat may still be there.
    Lost(String),
    /// The server has ended the visit.
    Closed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The visit has begun, or has gone on after a break. The server has no standing orders then.
    Welcomed,
    Reaction(MemberId, Reaction),
    Dropped(Move, String),
    Refused(String),
}

pub struct Client {
    dial: Dial,
    server: ServerAddress,
    code: Option<Code>,
    entry: Entry,
    line: Option<Box<dyn Line>>,
    standing: Standing,
    /// The time since the line was last heard from, opened or lost.
    silence: Duration,
    offline: Duration,
    /// Whether polling has paused since the line was opened, which may be why it was lost.
    has_stalled: bool,
    welcome: Option<Welcome>,
    room: Option<RoomState>,
    /// The match that has been asked for. The feed is of the one before until its first message comes.
    followed: Option<MatchId>,
    feed: Option<Feed>,
}

impl Client {
    /// An entry that opens a room has no code.
    pub fn new(dial: Dial, server: ServerAddress, code: Option<Code>, entry: Entry) -> Self {
        let (standing, [silence, offline]) = (Standing::Connecting, [Duration::ZERO; 2]);
        let (line, welcome, room, followed, feed) = (None, None, None, None, None);
        let mut client = Self {
            dial,
            server,
            code,
            entry,
            line,
            standing,
            silence,
            offline,
            has_stalled: false,
            welcome,
            room,
            followed,
            feed,
        };
        client.connect();
        client
    }

    pub fn returning(dial: Dial, Ticket { server, code, secret, run }: Ticket) -> Self {
        Self::new(dial, server, Some(code), Entry::Return { secret, run })
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn is_connected(&self) -> bool {
        self.standing == Standing::Connected
    }

    /// Why the visit is over, if it is.
    pub fn end(&self) -> Option<&str> {
        if let Standing::Lost(cause) | Standing::Closed(cause) = &self.standing { Some(cause) } else { None }
    }

    pub fn server(&self) -> &ServerAddress {
        &self.server
    }

    pub fn code(&self) -> Option<&Code> {
        self.code.as_ref()
    }

    pub fn ticket(&self) -> Option<Ticket> {
        let Entry::Return { secret, run } = self.entry.clone() else { return None };
        Some(Ticket { server: self.server.clone(), code: self.code.clone()?, secret, run })
    }

    /// Returns the room, and this client's member of it.
    pub fn room(&self) -> Option<(&RoomState, &Member)> {
        let room = self.room.as_ref()?;
        Some((room, room.member(self.welcome.as_ref()?.you)?))
    }

    pub fn followed(&self) -> Option<MatchId> {
        self.followed
    }

    pub fn feed(&self) -> Option<&Feed> {
        self.feed.as_ref()
    }

    /// The side that this client gives orders for in the feed's match.
    pub fn side(&self) -> Option<Side> {
        self.own_side().filter(|&side| self.feed.iter().all(|it| !it.terms.players[side].starts_with(Replay::DESIGN)))
    }

    /// The side that this client, or its design, plays in the feed's match.
    pub fn own_side(&self) -> Option<Side> {
        self.feed.as_ref()?.side_of(self.welcome.as_ref()?.you)
    }

    /// Sends a request. Without a connection it is lost.
    pub fn ask(&mut self, request: Request) {
        if let (Standing::Connected, Some(line)) = (&self.standing, &mut self.line) {
            line.send(json::write(&request));
        }
    }

    pub fn follow(&mut self, id: MatchId) {
        if self.followed.replace(id) != Some(id) {
            self.ask_for_events();
        }
    }

    pub fn order(&mut self, order: Order) {
        let (Some(feed), Some(welcome)) = (&self.feed, &mut self.welcome) else { return };
        welcome.last_order = welcome.last_order.saturating_add(1);
        let request = Request::Order { id: feed.id, number: welcome.last_order, seen: feed.status.generation, order };
        self.ask(request);
    }

    /// Tries again to reach a server that was lost.
    pub fn try_again(&mut self) {
        if matches!(self.standing, Standing::Lost(_)) {
            self.standing = if self.welcome.is_some() { Standing::Reconnecting } else { Standing::Connecting };
            self.offline = Duration::ZERO;
            self.connect();
        }
    }

    /// Takes in what has arrived, and mends the line if need be. `elapsed` is the time since the last call.
    pub fn poll(&mut self, elapsed: Duration) -> Vec<News> {
        let (elapsed, mut news) = (elapsed.min(LONGEST_STEP), Vec::new());
        self.silence += elapsed;
        self.has_stalled |= elapsed == LONGEST_STEP;
        self.offline = if self.is_connected() { Duration::ZERO } else { self.offline + elapsed };
        while let Some(arrival) = self.line.as_mut().and_then(|line| line.receive()) {
            self.silence = Duration::ZERO;
            match arrival {
                Arrival::Text(text) => match json::read(&text).map_err(|_| OutOfStep).and_then(|it| self.hear(it)) {
                    Ok(heard) => news.extend(heard),
                    Err(OutOfStep) => self.close(OUT_OF_STEP),
                },
                Arrival::Closed(cause) => self.lose_line(&cause),
            }
        }
        let patience = if self.standing == Standing::Connecting { TIME_TO_CONNECT } else { LONGEST_SILENCE };
        if self.line.is_some() && self.silence > patience {
            self.lose_line("it does not answer");
        } else if self.line.is_none() && self.end().is_none() && self.silence >= RETRY_GAP {
            self.connect();
        }
        news
    }

    fn connect(&mut self) {
        let mut line = (self.dial)(&self.server.socket(self.code.as_ref()));
        line.send(json::write(&Hello { version: VERSION.clone(), entry: self.entry.clone() }));
        (self.line, self.silence, self.has_stalled) = (Some(line), Duration::ZERO, false);
    }

    fn lose_line(&mut self, cause: &str) {
        // The first try after a break is made at once.
        (self.line, self.silence) = (None, if self.is_connected() { RETRY_GAP } else { Duration::ZERO });
        let patience = match self.entry {
            _ if self.welcome.is_some() || self.has_stalled => TIME_TO_GIVE_UP,
            // A phone may load the page again before its network is back.
            Entry::Return { .. } => TIME_TO_CONNECT,
            Entry::Open { .. } | Entry::Join(_) => Duration::ZERO,
        };
        self.standing = match self.offline < patience {
            true if self.welcome.is_some() => Standing::Reconnecting,
            true => Standing::Connecting,
            false => Standing::Lost(format!("cannot reach {}: {}", self.server, clipped(cause, LONGEST_REASON))),
        };
    }

    fn close(&mut self, reason: &str) {
        (self.line, self.standing) = (None, Standing::Closed(clipped(reason, LONGEST_REASON)));
    }

    fn ask_for_events(&mut self) {
        let Some(id) = self.followed else { return };
        let from = self.feed.as_ref().filter(|feed| feed.id == id).map_or(0, Feed::next_event);
        self.ask(Request::Follow { id, from });
    }

    fn hear(&mut self, update: Update) -> Result<Option<News>, OutOfStep> {
        match update {
            Update::Welcome(welcome) => {
                self.entry = Entry::Return { secret: welcome.secret.clone(), run: welcome.run };
                (self.code, self.welcome, self.standing) =
                    (Some(welcome.code.clone()), Some(welcome), Standing::Connected);
                self.ask_for_events();
                return Ok(Some(News::Welcomed));
            }
            Update::Beat(number) => self.ask(Request::Echo(number)),
            Update::Room(room) => self.room = Some(room),
            Update::Progress(progress) => self.take_in(progress)?,
            Update::Reaction(member, reaction) => return Ok(Some(News::Reaction(member, reaction))),
            Update::Dropped(action, reason) => {
                return Ok(Some(News::Dropped(action, clipped(&reason, LONGEST_REASON))));
            }
            Update::Refused(reason) => return Ok(Some(News::Refused(clipped(&reason, LONGEST_REASON)))),
            Update::Closed(reason) => self.close(&reason),
        }
        Ok(None)
    }

    fn take_in(&mut self, progress: Progress) -> Result<(), OutOfStep> {
        // What is dropped here answers an earlier Follow. The answer to the latest is still to come.
        match &mut self.feed {
            _ if self.followed != Some(progress.id) => {}
            Some(feed) if feed.id == progress.id => feed.take_in(progress)?,
            _ if progress.first == 0 => self.feed = Some(Feed::new(progress)?),
            _ => {}
        }
        Ok(())
    }
}
