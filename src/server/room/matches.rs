//! A room's matches: when each begins, and what its end leads to.

use rand::seq::SliceRandom;

use super::{Room, reactions::Reactions};
use crate::{
    duel::{Arena, PerSide, Side},
    random,
    room::{Bracket, Forfeit, Hold, Kind, MatchId, MatchSummary, Member, MemberId, Outcome, Terms, Update},
    server::{
        hosted::{HostedMatch, Play},
        limits::TIME_TO_GET_READY,
        seat::Seat,
    },
};

/// A duel keeps a few of its matches, for a client that is still catching up on one.
const KEPT_OF_A_DUEL: usize = 3;

impl Room {
    /// Returns the live match that a member plays in, and their side.
    pub(super) fn play_of(&mut self, member: MemberId) -> Option<(&mut Play, Side)> {
        let summary = self.state.live_match_of(member)?;
        Some((self.matches.get_mut(&summary.id)?.0.play.as_deref_mut()?, summary.side_of(member)?))
    }

    pub(super) fn draw_bracket(&mut self) -> Result<(), String> {
        let mut entrants: Vec<_> = self.state.players().map(|member| member.id).collect();
        if !self.state.is_tournament {
            return Err("a duel starts when both its players are ready".to_owned());
        } else if entrants.len() < 2 {
            return Err("a tournament needs at least two players".to_owned());
        }
        entrants.shuffle(&mut rand::rng());
        (self.state.bracket, self.state.matches) = (Some(Bracket::new(&entrants)), Vec::new());
        self.matches.clear();
        self.forget_departed();
        Ok(())
    }

    pub(super) fn tick_matches(&mut self) {
        for index in 0..self.state.matches.len() {
            let summary = &mut self.state.matches[index];
            let (id, players, was_live) = (summary.id, summary.players, summary.outcome.is_none());
            let Some((game, reactions)) = self.matches.get_mut(&id) else { continue };
            let is_present = PerSide::from_fn(|side| {
                self.accounts.get(&players[side]).and_then(|it| it.visit.as_ref()).is_some_and(|visit| visit.is_at(id))
            });
            reactions.tick(self.pace);
            game.tick(self.pace, is_present);
            for side in Side::BOTH {
                let (Some(play), Some(account)) = (&mut game.play, self.accounts.get_mut(&players[side])) else {
                    continue;
                };
                play.seats[side].orders.holds_reflex_back = !account.has_reflexes;
                for (action, refusal) in play.seats[side].dropped.drain(..) {
                    account.visit.iter_mut().for_each(|visit| visit.note(Update::Dropped(action, refusal.to_string())));
                }
            }
            let (awaits_a_player, outcome) = (matches!(game.status.hold, Some(Hold::Away(..))), game.outcome());
            *summary = MatchSummary { id, players, cores: game.cores, awaits_a_player, outcome };
            if let Some(outcome) = outcome.filter(|_| was_live) {
                self.settle(players, outcome);
            }
        }
    }

    pub(super) fn begin_matches(&mut self) {
        let is_ready = |id| self.state.member(id).is_some_and(|it| it.is_ready && it.is_connected || it.has_left);
        let mut due = Vec::new();
        if let Some(bracket) = &self.state.bracket {
            let waiting = bracket.undecided().filter(|(_, players)| self.state.live_match_of(players.left).is_none());
            for (pairing, players) in waiting {
                let time_left = self.waits.entry(pairing).or_insert(TIME_TO_GET_READY);
                if is_ready(players.left) && is_ready(players.right) || !self.pace.run_down(time_left) {
                    self.waits.remove(&pairing);
                    due.push(players);
                }
            }
        } else if !self.state.is_tournament && !self.state.is_under_way() {
            let mut ready = self.state.players().map(|member| member.id).filter(|&id| is_ready(id));
            due.extend(ready.next().zip(ready.next()).map(|(left, right)| PerSide { left, right }));
        }
        due.into_iter().for_each(|players| self.begin_match(players));
    }

    fn begin_match(&mut self, players: PerSide<MemberId>) {
        let id = MatchId(self.new_number());
        let (member, account) = (|side| self.state.member(players[side]), |side| self.accounts.get(&players[side]));
        let (arena, design) = (Arena::named(&self.state.arena), |side| account(side)?.design.as_ref());
        let terms = Terms {
            arena: self.state.arena.clone(),
            seed: random::fresh_seed(),
            fleets: PerSide::from_fn(|side| match design(side) {
                Some(design) => design.fleet_in(arena?, side),
                None => account(side)?.fleet.clone(),
            }),
            lines: PerSide::from_fn(|side| {
                let lines = design(side).map(|design| design.lines.clone());
                lines.filter(|lines| arena.is_some_and(|it| it.with_lines(side, lines).is_ok())).unwrap_or_default()
            }),
            players: PerSide::from_fn(|side| member(side).map(Member::player_name).unwrap_or_default()),
            members: players,
            speed: self.pace.speed,
        };
        let seats = PerSide::from_fn(|side| {
            let mut seat =
                Seat::new(member(side).map_or(Kind::Program, |it| it.kind), account(side).and_then(|it| it.player()));
            seat.forfeit = account(side).is_none().then_some(Forfeit::Left);
            seat
        });
        let game = HostedMatch::new(terms, seats);
        self.state.matches.push(MatchSummary { id, players, cores: game.cores, awaits_a_player: false, outcome: None });
        self.matches.insert(id, (game, Reactions::default()));
        let is_tournament = self.state.is_tournament;
        for side in Side::BOTH {
            self.change_member(players[side], |member| {
                member.is_ready = is_tournament && (member.kind == Kind::Program || member.has_design)
            });
        }
        if !is_tournament && self.state.matches.len() > KEPT_OF_A_DUEL {
            self.matches.remove(&self.state.matches.remove(0).id);
            self.forget_departed();
        }
    }

    /// In a tournament a draw is settled by lot.
    fn settle(&mut self, players: PerSide<MemberId>, Outcome { winner, .. }: Outcome) {
        let are_seated = self.state.players().map(|member| member.id).eq([players.left, players.right]);
        match (&mut self.state.bracket, winner) {
            (Some(bracket), _) => {
                let winner = winner.unwrap_or_else(|| Side::BOTH[usize::from(rand::random::<bool>())]);
                bracket.pairing_of(players).into_iter().for_each(|pairing| bracket.decide(pairing, winner));
            }
            (None, Some(winner)) if are_seated => self.state.wins[winner] += 1,
            (None, _) => {}
        }
    }
}
