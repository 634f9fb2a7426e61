//! One room on the server. It opens no socket and reads no clock: its time passes only in ticks.

mod matches;
mod members;
mod reactions;
mod requests;
#[cfg(test)]
mod tests;
mod visit;

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

pub use self::visit::{Parting, Pass};
use self::{members::Account, reactions::Reactions};
use super::{
    hosted::HostedMatch,
    limits::{EMPTY_TIME, LONGEST_ABSENCE, PUBLISHING_GAP},
    pace::Pace,
};
use crate::{
    duel::{Arena, PerSide},
    json,
    room::{Code, MatchId, MemberId, RoomState, Update},
};

pub struct Room {
    code: Code,
    run: u32,
    pace: Pace,
    state: RoomState,
    published: Published,
    /// What only the server knows of each member who has not left.
    accounts: BTreeMap<MemberId, Account>,
    matches: HashMap<MatchId, (HostedMatch, Reactions)>,
    /// The time that each of a tournament's pairings has waited for its players to be ready.
    waits: HashMap<usize, Duration>,
    /// The numbers of members, matches and visits all come from this.
    last_number: u32,
    unvisited_for: Duration,
}

/// The state as clients were last told it.
struct Published {
    state: RoomState,
    message: String,
    revision: u32,
    rest: Duration,
}

impl Room {
    pub fn new(code: Code, run: u32, pace: Pace, is_tournament: bool) -> Self {
        let state = RoomState {
            is_tournament,
            arena: Arena::fleet().name().to_owned(),
            host: None,
            members: Vec::new(),
            matches: Vec::new(),
            wins: PerSide::default(),
            bracket: None,
        };
        Self {
            code,
            run,
            pace,
            published: Published { state: state.clone(), message: String::new(), revision: 0, rest: Duration::ZERO },
            state,
            accounts: BTreeMap::new(),
            matches: HashMap::new(),
            waits: HashMap::new(),
            last_number: 0,
            unvisited_for: Duration::ZERO,
        }
    }

    pub fn tick(&mut self) {
        self.tick_visits();
        self.drop_long_absent();
        self.tick_matches();
        self.begin_matches();
        if !self.pace.run_down(&mut self.published.rest) {
            self.publish();
        }
        let is_visited = self.accounts.values().any(|account| account.visit.is_some());
        self.unvisited_for = if is_visited { Duration::ZERO } else { self.unvisited_for + self.pace.tick() };
    }

    pub fn is_abandoned(&self) -> bool {
        self.unvisited_for >= if self.accounts.is_empty() { EMPTY_TIME } else { LONGEST_ABSENCE }
    }

    fn publish(&mut self) {
        if self.published.state != self.state {
            let (state, revision) = (self.state.clone(), self.published.revision + 1);
            let message = json::write(&Update::Room(state.clone()));
            self.published = Published { state, message, revision, rest: PUBLISHING_GAP };
        }
    }

    fn new_number(&mut self) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.last_number
    }
}
