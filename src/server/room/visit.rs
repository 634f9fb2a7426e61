//! One connection to a room, and how much it has been told.
//!
//! Nothing is queued for a client. Each time that its line can take more, it gets what has changed since the last.

use std::time::Duration;

use subtle::ConstantTimeEq;

use super::Room;
use crate::{
    json,
    room::{MatchId, MemberId, Progress, Secret, Status, Update, Welcome},
    server::limits::{BEAT_GAP, LATE_ECHO, NO_ECHO},
};

/// Messages for one client alone are dropped beyond this many. Only a client that is not reading gets so far.
const MOST_NOTES: usize = 32;

/// What a connection shows to the room. It stops working once its member has a newer one.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub(super) member: MemberId,
    number: u32,
}

/// Why a connection ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Parting {
    /// The client may come back.
    Quietly,
    ForGood(String),
}

pub struct Visit {
    number: u32,
    notes: Vec<Update>,
    told_revision: u32,
    pub following: Option<Following>,
    /// The beat that has not been echoed, and the time since the last beat or echo.
    beat: Option<u32>,
    since_beat: Duration,
}

pub struct Following {
    pub id: MatchId,
    pub next_event: usize,
    pub told_status: Option<Status>,
    pub told_reaction: u32,
}

impl Visit {
    pub fn note(&mut self, update: Update) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(update);
        }
    }

    pub fn hear_echo(&mut self, number: u32) {
        if self.beat.take_if(|beat| *beat == number).is_some() {
            self.since_beat = Duration::ZERO;
        }
    }

    pub fn is_at(&self, id: MatchId) -> bool {
        self.following.as_ref().is_some_and(|following| following.id == id) && self.since_beat < LATE_ECHO
    }
}

impl Room {
    pub fn holder_of(&self, secret: &Secret) -> Option<MemberId> {
        let mut accounts = self.accounts.iter();
        accounts.find(|(_, account)| account.secret.as_bytes().ct_eq(secret.as_bytes()).into()).map(|(&id, _)| id)
    }

    /// Begins a visit, in place of any other of the member's.
    pub fn begin_visit(&mut self, member: MemberId) -> Pass {
        self.end_visit_of(member);
        let (number, code, run) = (self.new_number(), self.code.clone(), self.run);
        if let Some(account) = self.accounts.get_mut(&member) {
            let (secret, last_order) = (account.secret.clone(), account.last_order);
            let notes = vec![Update::Welcome(Welcome { code, you: member, secret, run, last_order })];
            let since_beat = Duration::ZERO;
            account.visit = Some(Visit { number, notes, told_revision: 0, following: None, beat: None, since_beat });
        }
        self.change_member(member, |member| member.is_connected = true);
        Pass { member, number }
    }

    pub fn end_visit(&mut self, pass: Pass) {
        if self.visit(pass).is_ok() {
            self.end_visit_of(pass.member);
        }
    }

    /// Returns the messages that bring a client up to date.
    pub fn take_updates(&mut self, pass: Pass) -> Result<Vec<String>, Parting> {
        self.visit(pass)?;
        let visit = self.accounts.get_mut(&pass.member).and_then(|it| it.visit.as_mut()).ok_or(Parting::Quietly)?;
        let mut messages: Vec<_> = visit.notes.drain(..).map(|note| json::write(&note)).collect();
        // A newcomer waits for the first state that has them in it.
        if visit.told_revision != self.published.revision && self.published.state.member(pass.member).is_some() {
            visit.told_revision = self.published.revision;
            messages.push(self.published.message.clone());
        }
        let Some(following) = &mut visit.following else { return Ok(messages) };
        let Some((game, reactions)) = self.matches.get(&following.id) else { return Ok(messages) };
        if following.told_status.replace(game.status) != Some(game.status) {
            let first = std::mem::replace(&mut following.next_event, game.events.len());
            let progress =
                Progress { id: following.id, first, events: game.events[first..].to_vec(), status: game.status };
            messages.push(json::write(&Update::Progress(progress)));
        }
        messages.extend(reactions.since(&mut following.told_reaction).map(|update| json::write(&update)));
        Ok(messages)
    }

    pub(super) fn visit(&mut self, pass: Pass) -> Result<&mut Visit, Parting> {
        let for_good = |reason: &str| Parting::ForGood(reason.to_owned());
        match self.accounts.get_mut(&pass.member).map(|account| account.visit.as_mut()) {
            Some(Some(visit)) if visit.number == pass.number => Ok(visit),
            Some(Some(_)) => Err(for_good("your seat has been opened in another window")),
            Some(None) => Err(Parting::Quietly),
            None => Err(for_good("the host has removed you from the room")),
        }
    }

    pub(super) fn tick_visits(&mut self) {
        let mut silent = Vec::new();
        for (&id, visit) in self.accounts.iter_mut().filter_map(|(id, account)| Some((id, account.visit.as_mut()?))) {
            visit.since_beat += self.pace.tick();
            if visit.beat.is_none() && visit.since_beat >= BEAT_GAP {
                let number = rand::random();
                (visit.beat, visit.since_beat) = (Some(number), Duration::ZERO);
                visit.notes.push(Update::Beat(number));
            } else if visit.since_beat >= NO_ECHO {
                silent.push(id);
            }
        }
        silent.into_iter().for_each(|id| self.end_visit_of(id));
    }

    fn end_visit_of(&mut self, member: MemberId) {
        if let Some((play, side)) = self.play_of(member) {
            play.seats[side].orders.cancel();
        }
        self.accounts.entry(member).and_modify(|account| account.visit = None);
        self.change_member(member, |member| member.is_connected = false);
    }
}
