//! Who is in a room: entering it, and leaving it.

use std::{sync::Arc, time::Duration};

use super::{Room, visit::Visit};
use crate::{
    duel::{AnyAi, PerSide, Strategy, design::Design},
    room::{Forfeit, Guest, Kind, Member, MemberId, Name, Secret},
    server::limits::{LONGEST_ABSENCE, MOST_MEMBERS},
};

pub struct Account {
    pub secret: Secret,
    pub ai: Option<Strategy>,
    pub design: Option<Arc<Design>>,
    pub fleet: Option<Vec<String>>,
    pub has_reflexes: bool,
    pub last_order: u32,
    pub visit: Option<Visit>,
    pub absent_for: Duration,
}

impl Account {
    /// What the server plays in this member's seat, if anything.
    pub fn player(&self) -> Option<AnyAi> {
        self.ai.map(AnyAi::BuiltIn).or(self.design.clone().map(AnyAi::Designed))
    }
}

pub fn checked(design: Option<Box<Design>>) -> Result<Option<Arc<Design>>, String> {
    design.iter().try_for_each(|design| design.check()).map_err(|cause| format!("the design is damaged: {cause}"))?;
    Ok(design.map(Arc::from))
}

impl Room {
    /// Adds a member, who has no visit yet. The first becomes the host.
    pub fn admit(&mut self, guest: Guest, ai: Option<Strategy>) -> Result<MemberId, String> {
        let design = checked(guest.design)?;
        if self.accounts.len() >= MOST_MEMBERS {
            let is_spare = |member: &&Member| !member.plays && !member.is_connected && self.may_drop(member.id);
            let spare = self.state.members.iter().find(is_spare);
            self.dismiss(spare.ok_or(format!("the room is full: it holds {MOST_MEMBERS} people"))?.id);
        }
        // In a duel two programs may share a name, as they do in the terminal.
        let may_repeat = guest.kind == Kind::Program && !self.state.is_tournament;
        let is_taken = |name: &Name| {
            self.state.members.iter().any(|member| member.name.as_str().to_lowercase() == name.as_str().to_lowercase())
        };
        let member = Member {
            name: guest.name.made_unique(|name| !may_repeat && is_taken(name)),
            id: MemberId(self.new_number()),
            kind: guest.kind,
            plays: guest.plays && self.state.has_free_seat(),
            has_design: design.is_some(),
            is_ready: guest.kind == Kind::Program,
            is_connected: ai.is_some(),
            has_left: false,
        };
        let (id, secret) = (member.id, Secret::new(rand::random()));
        self.state.members.push(member);
        self.state.host.get_or_insert(id);
        let absent_for = Duration::ZERO;
        self.accounts.insert(
            id,
            Account { secret, ai, design, fleet: None, has_reflexes: true, last_order: 0, visit: None, absent_for },
        );
        Ok(id)
    }

    /// Takes a member out of the room, who forfeits any match. A host is followed by a person who is here, if any is.
    pub(super) fn dismiss(&mut self, id: MemberId) {
        if let Some((play, side)) = self.play_of(id) {
            play.seats[side].forfeit.get_or_insert(Forfeit::Left);
        }
        self.give_up_seat(id);
        self.accounts.remove(&id);
        self.change_member(id, |member| (member.is_connected, member.has_left) = (false, true));
        if self.state.host == Some(id) {
            let heirs = self.state.members.iter().filter(|member| member.kind == Kind::Person && !member.has_left);
            self.state.host = heirs.min_by_key(|member| !member.is_connected).map(|member| member.id);
        }
        self.forget_departed();
    }

    pub(super) fn give_up_seat(&mut self, id: MemberId) {
        if self.state.member(id).is_some_and(|member| member.plays) {
            self.state.wins = PerSide::default();
        }
        self.change_member(id, |member| (member.plays, member.is_ready) = (false, false));
    }

    pub(super) fn change_member(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) {
        self.state.members.iter_mut().find(|member| member.id == id).map(change);
    }

    pub(super) fn forget_departed(&mut self) {
        let (matches, bracket) = (&self.state.matches, &self.state.bracket);
        let is_named = |id| matches.iter().any(|it| it.side_of(id).is_some()) || bracket.iter().any(|it| it.has(id));
        self.state.members.retain(|member| !member.has_left || is_named(member.id));
    }

    pub(super) fn drop_long_absent(&mut self) {
        for account in self.accounts.values_mut() {
            let is_here = account.visit.is_some() || account.ai.is_some();
            account.absent_for = if is_here { Duration::ZERO } else { account.absent_for + self.pace.tick() };
        }
        let absent = self.accounts.iter().filter(|(_, account)| account.absent_for >= LONGEST_ABSENCE);
        if let Some(id) = absent.map(|(&id, _)| id).find(|&id| self.may_drop(id)) {
            self.dismiss(id);
        }
    }

    fn may_drop(&self, id: MemberId) -> bool {
        self.accounts.contains_key(&id) && self.state.host != Some(id) && !self.state.is_engaged(id)
    }
}
