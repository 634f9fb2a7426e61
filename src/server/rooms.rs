//! All the server's rooms, each with a task that keeps its time.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use rand::seq::IteratorRandom;
use tokio::{sync::watch, time};

use super::{
    addresses::{Address, Addresses, Share, Use},
    limits::MOST_ROOMS,
    pace::Pace,
    room::{Pass, Room},
};
use crate::{
    lock::locked,
    room::{CODE_LETTERS, Code, Entry},
};

/// A clock that falls further behind than this, as when the process was stopped, does not make up the time.
const MOST_LAG: Duration = Duration::from_secs(1);

pub struct Rooms {
    open: Mutex<HashMap<Code, Arc<OpenRoom>>>,
    pub addresses: Arc<Addresses>,
    pub pace: Pace,
    /// The letters that this server's codes begin with.
    first_letters: String,
    run: u32,
}

pub struct OpenRoom {
    pub room: Mutex<Room>,
    pub ticks: watch::Sender<()>,
}

impl Rooms {
    pub fn new(pace: Pace, first_letters: String) -> Self {
        Self { open: Mutex::default(), addresses: Arc::default(), pace, first_letters, run: rand::random() }
    }

    /// Lets a client into the room with a code, or into a new one. An error is for the client to read.
    pub fn enter(self: &Arc<Self>, code: &str, entry: Entry, from: Address) -> Result<(Arc<OpenRoom>, Pass), String> {
        let find = || locked(&self.open).get(&code.parse::<Code>().ok()?).cloned();
        let (open, guest) = match entry {
            Entry::Open { guest, is_tournament } => (self.open_room(is_tournament, from)?, guest),
            Entry::Join(guest) => {
                let code: Code = code.parse()?;
                (self.addresses.guess(from, find)?.ok_or(format!("this server has no room {code}"))?, guest)
            }
            Entry::Return { run, .. } if run != self.run => {
                return Err("the server has been restarted, so the room is gone".to_owned());
            }
            // The answer is the same with no such room, so that this is no way to look for one.
            Entry::Return { secret, .. } => {
                let resume = |open: Arc<OpenRoom>| {
                    let mut room = locked(&open.room);
                    let pass = room.holder_of(&secret).map(|member| room.begin_visit(member))?;
                    Some((open.clone(), pass))
                };
                return find()
                    .and_then(resume)
                    .ok_or("the room has closed, or you no longer have a place in it".into());
            }
        };
        let mut room = locked(&open.room);
        let pass = room.admit(guest, None).map(|member| room.begin_visit(member))?;
        Ok((open.clone(), pass))
    }

    fn open_room(self: &Arc<Self>, is_tournament: bool, from: Address) -> Result<Arc<OpenRoom>, String> {
        let share = self.addresses.take_share(from, Use::Room).ok_or("your network has too many rooms open")?;
        let mut rooms = locked(&self.open);
        if rooms.len() >= MOST_ROOMS {
            return Err("the server is full; try again in a few minutes".to_owned());
        }
        let draw = || {
            let letters = [&self.first_letters, CODE_LETTERS, CODE_LETTERS, CODE_LETTERS];
            String::from_iter(letters.iter().filter_map(|letters| letters.chars().choose(&mut rand::rng())))
        };
        let mut codes = std::iter::repeat_with(draw).map_while(|code| code.parse::<Code>().ok());
        let code = codes.find(|code| !rooms.contains_key(code)).ok_or("the server has no letters for its codes")?;
        let room = Mutex::new(Room::new(code.clone(), self.run, self.pace, is_tournament));
        let open = Arc::new(OpenRoom { room, ticks: watch::Sender::new(()) });
        rooms.insert(code.clone(), open.clone());
        tokio::spawn(self.clone().keep_time(code, open.clone(), share));
        Ok(open)
    }

    async fn keep_time(self: Arc<Self>, code: Code, open: Arc<OpenRoom>, _share: Share) {
        let mut ticks = time::interval(self.pace.tick());
        while !locked(&open.room).is_abandoned() {
            locked(&open.room).tick();
            open.ticks.send_replace(());
            if ticks.tick().await.elapsed() > MOST_LAG {
                ticks.reset();
            }
            // A clock that is behind never has to wait, and would keep its thread from the room's own clients.
            tokio::task::yield_now().await;
        }
        locked(&self.open).remove(&code);
    }
}
