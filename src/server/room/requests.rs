//! What a room does with each request.

use super::{
    Parting, Pass, Room,
    visit::{Following, Visit},
};
use crate::{
    duel::{Arena, Side, Strategy},
    room::{Forfeit, Guest, Kind, MatchId, MemberId, Order, Reaction, Request, Update, room_arenas},
    server::limits::MOST_AIS,
    text::excerpt,
};

const NOT_PLAYING: &str = "you are not playing a match";

impl Room {
    /// Carries out a request, or notes for its sender why not.
    pub fn handle(&mut self, pass: Pass, request: Request) -> Result<(), Parting> {
        self.visit(pass)?;
        let is_leaving = request == Request::Leave;
        match self.grant(pass.member, request) {
            Ok(()) if is_leaving => return Err(Parting::ForGood("you have left the room".to_owned())),
            Ok(()) => {}
            Err(reason) => self.visit(pass)?.note(Update::Refused(reason)),
        }
        Ok(())
    }

    fn grant(&mut self, member: MemberId, request: Request) -> Result<(), String> {
        let is_playing = self.state.live_match_of(member).is_some();
        match request {
            Request::Echo(number) => self.visit_of(member).into_iter().for_each(|visit| visit.hear_echo(number)),
            Request::Leave => self.dismiss(member),
            Request::Order { id, number, seen, order } => {
                let refusal = self.order(member, id, number, seen, order).err();
                if let (Some(reason), Some(action), Some(visit)) = (refusal, order.action(), self.visit_of(member)) {
                    visit.note(Update::Dropped(action, reason));
                }
            }
            Request::Follow { id, from } => return self.follow(member, id, from),
            Request::React(reaction) => return self.react(member, reaction),
            Request::TimeOut => {
                return self.play_of(member).map_or(Err(NOT_PLAYING.into()), |(play, side)| play.switch_time_out(side));
            }
            Request::Resign => {
                let (play, side) = self.play_of(member).ok_or(NOT_PLAYING)?;
                play.seats[side].forfeit.get_or_insert(Forfeit::Resigned);
            }
            Request::Play(_) | Request::Ready(_) | Request::Design(_) if is_playing => {
                return Err("your match is under way".to_owned());
            }
            Request::Play(false) if self.state.is_engaged(member) => {
                return Err("you are still in the tournament".to_owned());
            }
            Request::Play(false) => self.give_up_seat(member),
            Request::Play(true) if !self.state.has_free_seat() => return Err("no seat is free".to_owned()),
            Request::Play(true) => self.change_member(member, |member| member.plays = true),
            Request::Ready(is_ready) => self.change_member(member, |member| member.is_ready = is_ready && member.plays),
            Request::Fleet(ships) => {
                for (arena, side) in room_arenas().flat_map(|arena| Side::BOTH.map(|side| (arena, side))) {
                    arena.with_fleet(side, ships.clone())?;
                }
                self.accounts.entry(member).and_modify(|account| account.fleet = Some(ships));
            }
            Request::Design(design) => {
                let design = super::members::checked(design)?;
                self.change_member(member, |member| member.has_design = design.is_some());
                self.accounts.entry(member).and_modify(|account| account.design = design);
            }
            Request::Reflexes(are_on) => _ = self.accounts.entry(member).and_modify(|it| it.has_reflexes = are_on),
            _ if self.state.host != Some(member) => return Err("only the host may do that".to_owned()),
            Request::Remove(other) if other == member => return Err("the host cannot be removed".to_owned()),
            Request::Remove(other) => self.dismiss(other),
            _ if self.state.is_under_way() => return Err("that must wait until the play is over".to_owned()),
            Request::Arena(name) => return self.move_to(&name),
            Request::AddAi(ai) => return self.add_ai(ai),
            Request::Start => return self.draw_bracket(),
        }
        Ok(())
    }

    fn order(&mut self, member: MemberId, id: MatchId, number: u32, seen: u32, order: Order) -> Result<(), String> {
        let account = self.accounts.get_mut(&member).ok_or(NOT_PLAYING)?;
        if number <= account.last_order {
            return Err("that order has been given before".to_owned());
        }
        account.last_order = number;
        let (pace, is_current) = (self.pace, self.state.live_match_of(member).is_some_and(|live| live.id == id));
        let (play, side) = self.play_of(member).filter(|_| is_current).ok_or("you are not playing that match")?;
        play.order(side, order, seen, pace)
    }

    fn visit_of(&mut self, member: MemberId) -> Option<&mut Visit> {
        self.accounts.get_mut(&member)?.visit.as_mut()
    }

    fn follow(&mut self, member: MemberId, id: MatchId, from: usize) -> Result<(), String> {
        let found = self.matches.get(&id).filter(|(game, _)| from <= game.events.len());
        let told_reaction = found.ok_or("the room no longer has that match")?.1.count;
        let following = Following { id, next_event: from, told_status: None, told_reaction };
        self.visit_of(member).map(|visit| visit.following.insert(following));
        Ok(())
    }

    fn react(&mut self, member: MemberId, reaction: Reaction) -> Result<(), String> {
        let followed = self.visit_of(member).and_then(|visit| Some(visit.following.as_ref()?.id));
        let found = followed.and_then(|id| self.state.summary(id).zip(self.matches.get_mut(&id)));
        let (summary, (_, reactions)) = found.ok_or("there is no match to react to")?;
        reactions.add(member, summary.side_of(member), reaction)
    }

    /// People who were ready for another arena must say so again.
    fn move_to(&mut self, name: &str) -> Result<(), String> {
        let arena = room_arenas().map(Arena::name).find(|&arena| arena == name);
        arena
            .ok_or_else(|| format!("a room has no arena called \"{}\"", excerpt(name)))?
            .clone_into(&mut self.state.arena);
        self.state.members.iter_mut().for_each(|member| member.is_ready &= member.kind == Kind::Program);
        Ok(())
    }

    fn add_ai(&mut self, ai: Strategy) -> Result<(), String> {
        if !self.state.is_tournament || !self.state.has_free_seat() {
            return Err("there is no place in a tournament for it".to_owned());
        } else if ai.searches() {
            return Err("an AI that searches would slow the server, so it must join from a terminal".to_owned());
        } else if self.accounts.values().filter(|account| account.ai.is_some()).count() >= MOST_AIS {
            return Err(format!("the server plays at most {MOST_AIS} AIs in a room; more can join from a terminal"));
        }
        self.admit(Guest { name: ai.name().parse()?, kind: Kind::Program, plays: true, design: None }, Some(ai))
            .map(drop)
    }
}
