//! The real server on loopback.

mod guards;
mod playing;
mod proxy;

use std::{
    net::{Ipv4Addr, SocketAddr},
    thread,
    time::{Duration, Instant},
};

pub use self::proxy::Proxy;
use super::{Options, Server};
use crate::{
    duel::Strategy,
    room::{Client, Code, Entry, Guest, Kind, Program},
    socket,
};

/// It only stops a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn serve(options: Options) -> (Server, SocketAddr) {
    let server = Server::new(options).unwrap();
    let address = server.listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    (server, address)
}

pub fn at_speed(speed: u32) -> Options {
    Options { speed, ..Options::default() }
}

/// A client that follows its own match or else the latest, and plays it if it has an AI.
pub struct Visitor {
    pub client: Client,
    ai: Option<Strategy>,
    program: Option<Program<'static>>,
    polled_at: Instant,
}

impl Visitor {
    pub fn enter(address: SocketAddr, code: Option<Code>, ai: Option<Strategy>) -> Self {
        let name = ai.map_or("watcher", Strategy::name).parse().unwrap();
        let guest = Guest { name, kind: Kind::Program, plays: ai.is_some(), design: None };
        let entry = if code.is_some() { Entry::Join(guest) } else { Entry::Open { guest, is_tournament: false } };
        let client = Client::new(socket::dial(), address.into(), code, entry);
        let mut visitor = Self { client, ai, program: None, polled_at: Instant::now() };
        run_until(&mut [&mut visitor], |all| all[0].client.room().is_some() || all[0].client.end().is_some());
        visitor
    }

    pub fn code(&self) -> Option<Code> {
        self.client.code().cloned()
    }

    pub fn generation(&self) -> u32 {
        self.client.feed().map_or(0, |feed| feed.status.generation)
    }

    pub fn is_over(&self) -> bool {
        self.client.feed().is_some_and(|feed| feed.is_over())
    }

    pub fn replay(&self) -> String {
        self.client.feed().unwrap().to_replay().to_json()
    }

    pub fn poll(&mut self) {
        let news = self.client.poll(std::mem::replace(&mut self.polled_at, Instant::now()).elapsed());
        let wanted = self.client.room().and_then(|(room, you)| room.last_match_of(you.id).or(room.matches.last()));
        wanted.map(|summary| summary.id).into_iter().for_each(|id| self.client.follow(id));
        let Some(ai) = self.ai else { return };
        if self.program.as_ref().map(|program| program.id) != self.client.feed().map(|feed| feed.id) {
            self.program = Program::new(&self.client, || Box::new(ai));
        }
        if let Some(program) = &mut self.program {
            news.iter().for_each(|news| program.hear(news));
            while program.step(&mut self.client) {}
        }
    }
}

pub fn run_until(visitors: &mut [&mut Visitor], mut is_done: impl FnMut(&[&mut Visitor]) -> bool) {
    let start = Instant::now();
    while !is_done(visitors) {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::park_timeout(Duration::from_millis(5));
        visitors.iter_mut().for_each(|visitor| visitor.poll());
    }
}
