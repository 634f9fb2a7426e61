//! A room in made-up time, with clients that are wired straight to it.

mod random_input;
mod rules;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use super::*;
use crate::{
    duel::{Move, Replay, Shot, Side, Strategy, Verdict},
    life::Cell,
    pieces::Piece,
    room::{
        Arrival, Client, Entry, Forfeit, Guest, Hold, Kind, Line, News, Order, Reaction, Request, read_hello,
        read_request, results_csv,
    },
};

const SPEED: u32 = 15;

struct Wire {
    room: Arc<Mutex<Room>>,
    pass: Option<Pass>,
    waiting: VecDeque<String>,
}

impl Line for Wire {
    fn send(&mut self, text: String) {
        let mut room = self.room.lock().unwrap();
        let Some(pass) = self.pass else {
            let member = match read_hello(&text).unwrap() {
                Entry::Open { guest, .. } | Entry::Join(guest) => room.admit(guest, None).unwrap(),
                Entry::Return { secret, .. } => room.holder_of(&secret).unwrap(),
            };
            return self.pass = Some(room.begin_visit(member));
        };
        let _ = room.handle(pass, read_request(&text).unwrap());
    }

    fn receive(&mut self) -> Option<Arrival> {
        match self.room.lock().unwrap().take_updates(self.pass?) {
            Ok(updates) => self.waiting.extend(updates),
            Err(Parting::ForGood(reason)) => self.waiting.push_back(json::write(&Update::Closed(reason))),
            Err(Parting::Quietly) => return Some(Arrival::Closed("quietly".into())),
        }
        self.waiting.pop_front().map(Arrival::Text)
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.room.lock().unwrap().end_visit(self.pass.unwrap());
    }
}

struct Party {
    room: Arc<Mutex<Room>>,
    clients: Vec<Client>,
    news: Vec<Vec<News>>,
    /// These are not polled, like a phone that is locked.
    asleep: Vec<usize>,
}

impl Party {
    fn new(is_tournament: bool, names: &[&str]) -> Self {
        let room = Room::new("KQTX".parse().unwrap(), 1, Pace { speed: SPEED }, is_tournament);
        let mut party = Self { room: Arc::new(Mutex::new(room)), clients: vec![], news: vec![], asleep: vec![] };
        names.iter().for_each(|name| party.join(name));
        party.wait(0.3);
        party
    }

    /// Ann on the left and Bob on the right, a second into their match.
    fn duel() -> Self {
        let mut party = Self::new(false, &["Ann", "Bob"]);
        (0..2).for_each(|who| party.clients[who].ask(Request::Ready(true)));
        party.wait(4.2);
        party
    }

    fn dial(&self) -> crate::room::Dial {
        let room = self.room.clone();
        Box::new(move |_| Box::new(Wire { room: room.clone(), pass: None, waiting: VecDeque::new() }))
    }

    fn join(&mut self, name: &str) {
        let guest = Guest { name: name.parse().unwrap(), kind: Kind::Person, plays: true, design: None };
        self.clients.push(Client::new(self.dial(), "localhost".parse().unwrap(), None, Entry::Join(guest)));
        self.news.push(Vec::new());
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * f64::from(SPEED)).ceil() as u32 {
            self.room.lock().unwrap().tick();
            for (who, client) in self.clients.iter_mut().enumerate().filter(|(who, _)| !self.asleep.contains(who)) {
                self.news[who].extend(client.poll(Pace { speed: SPEED }.tick()));
                let wanted = client.room().and_then(|(room, you)| room.last_match_of(you.id).or(room.matches.last()));
                wanted.map(|summary| summary.id).into_iter().for_each(|id| client.follow(id));
            }
        }
    }

    /// Returns why the request was refused, if it was.
    fn ask(&mut self, who: usize, request: Request) -> Option<String> {
        self.answer_to(who, |client| client.ask(request))
    }

    fn answer_to(&mut self, who: usize, act: impl FnOnce(&mut Client)) -> Option<String> {
        self.news[who].clear();
        act(&mut self.clients[who]);
        self.wait(0.2);
        self.news[who].iter().find_map(|news| match news {
            News::Dropped(_, reason) | News::Refused(reason) => Some(reason.clone()),
            _ => None,
        })
    }

    fn state(&self) -> RoomState {
        self.room.lock().unwrap().state.clone()
    }

    fn feed(&self, who: usize) -> &crate::room::Feed {
        self.clients[who].feed().unwrap()
    }

    fn shots(&self) -> Vec<(u32, Move)> {
        self.feed(1).timeline.moves().iter().filter(|it| it.is_shot()).map(|it| (it.generation, it.action)).collect()
    }
}

fn arm(row: i64) -> Order {
    Order::Arm(Some(Shot::light(row)))
}
