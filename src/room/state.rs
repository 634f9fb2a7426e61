//! What everybody in a room can see of it, apart from the boards.

use serde::{Deserialize, Serialize};

use super::{Bracket, Forfeit, Name};
use crate::duel::{Arena, PerSide, Replay, Side};

pub const MOST_PLAYERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Person,
    /// An AI or a bot. It is always ready, and its orders do not wait for their moment.
    Program,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub kind: Kind,
    /// Whether it has a seat in a duel, or is entered for the next tournament.
    pub plays: bool,
    /// Whether the server plays a design of theirs for them.
    pub has_design: bool,
    pub is_ready: bool,
    pub is_connected: bool,
    /// A member who has left is listed for as long as a match or the bracket names them.
    pub has_left: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSummary {
    pub id: MatchId,
    pub players: PerSide<MemberId>,
    pub cores: PerSide<u8>,
    pub awaits_a_player: bool,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub generations: u32,
    pub forfeits: PerSide<Option<Forfeit>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomState {
    pub is_tournament: bool,
    pub arena: String,
    pub host: Option<MemberId>,
    /// In the order in which they came.
    pub members: Vec<Member>,
    /// All of a tournament's, or the latest few of a duel's, oldest first.
    pub matches: Vec<MatchSummary>,
    /// The wins of a duel's two players, since either last changed.
    pub wins: PerSide<u32>,
    pub bracket: Option<Bracket>,
}

/// The arenas that a room can play in. In these the seed hides nothing, so every client may have it.
pub fn room_arenas() -> impl Iterator<Item = &'static Arena> {
    Arena::all().iter().filter(|arena| arena.has_fleets())
}

impl Member {
    /// The name that a replay stores.
    pub fn player_name(&self) -> String {
        match self.kind {
            _ if self.has_design => format!("{}{}", Replay::DESIGN, self.name),
            Kind::Person => format!("{}{}", Replay::NAMED_PERSON, self.name),
            Kind::Program
                if self.name.as_str() == Replay::PERSON || Replay::typed_name(self.name.as_str()).is_some() =>
            {
                format!("bot {}", self.name)
            }
            Kind::Program => self.name.to_string(),
        }
    }
}

impl MatchSummary {
    pub fn side_of(&self, member: MemberId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side] == member)
    }

    fn fewest_cores(&self) -> u8 {
        self.cores.left.min(self.cores.right)
    }
}

impl RoomState {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn name_of(&self, id: MemberId) -> String {
        self.member(id).map_or("Somebody".to_owned(), |member| Replay::display_name(&member.player_name()))
    }

    pub fn players(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.plays)
    }

    pub fn watchers(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.plays && member.is_connected)
    }

    pub fn has_free_seat(&self) -> bool {
        self.players().count() < if self.is_tournament { MOST_PLAYERS } else { 2 }
    }

    pub fn summary(&self, id: MatchId) -> Option<&MatchSummary> {
        self.matches.iter().find(|summary| summary.id == id)
    }

    pub fn live_matches(&self) -> impl Iterator<Item = &MatchSummary> + Clone {
        self.matches.iter().filter(|summary| summary.outcome.is_none())
    }

    pub fn live_match_of(&self, member: MemberId) -> Option<&MatchSummary> {
        self.live_matches().find(|summary| summary.side_of(member).is_some())
    }

    pub fn last_match_of(&self, member: MemberId) -> Option<&MatchSummary> {
        self.matches.iter().rfind(|summary| summary.side_of(member).is_some())
    }

    /// Whether a duel's match, or a tournament, has begun and not ended.
    pub fn is_under_way(&self) -> bool {
        self.live_matches().next().is_some() || self.bracket.as_ref().is_some_and(|it| it.champion().is_none())
    }

    /// Whether a member is playing now, or is still in a tournament.
    pub fn is_engaged(&self, member: MemberId) -> bool {
        self.live_match_of(member).is_some() || self.bracket.as_ref().is_some_and(|it| it.is_still_in(member))
    }

    /// The live match that is best to watch: one that is moving, has people in it, and is far on for both sides.
    pub fn best_match(&self) -> Option<&MatchSummary> {
        self.live_matches().min_by_key(|summary| {
            let is_program =
                |&side: &Side| self.member(summary.players[side]).is_some_and(|it| it.kind == Kind::Program);
            let programs = Side::BOTH.into_iter().filter(is_program).count();
            (summary.awaits_a_player, programs, summary.cores.left.max(summary.cores.right), summary.fewest_cores())
        })
    }

    /// Whether the best match is nearer its end than this one, so that a watcher loses no finish by turning to it.
    pub fn is_outdone(&self, summary: &MatchSummary) -> bool {
        summary.outcome.is_none() && self.best_match().is_some_and(|best| best.fewest_cores() < summary.fewest_cores())
    }

    /// The best live match or, once a tournament is over, its final.
    pub fn match_to_watch(&self) -> Option<&MatchSummary> {
        self.best_match().or(self.matches.last().filter(|_| self.is_tournament && !self.is_under_way()))
    }

    /// Names the round of a tournament that a match is in.
    pub fn round_name(&self, players: PerSide<MemberId>) -> Option<String> {
        let bracket = self.bracket.as_ref()?;
        Some(bracket.round_name(bracket.round_of(bracket.pairing_of(players)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_watcher_turns_to_a_closer_match_but_not_from_one_that_is_about_to_end() {
        let summary = |(id, (left, right)): (u32, (u8, u8))| MatchSummary {
            id: MatchId(id),
            players: PerSide { left: MemberId(2 * id), right: MemberId(2 * id + 1) },
            cores: PerSide { left, right },
            awaits_a_player: false,
            outcome: None,
        };
        let matches = (0..).zip([(3, 3), (3, 1), (2, 2)]).map(summary).collect();
        let (arena, members, wins) = Default::default();
        let mut room = RoomState { is_tournament: true, arena, host: None, members, matches, wins, bracket: None };
        assert_eq!(room.best_match().unwrap().id, MatchId(2));
        assert_eq!(Vec::from_iter(room.matches.iter().map(|it| room.is_outdone(it))), [true, false, false]);
        room.matches[2].awaits_a_player = true;
        assert_eq!(room.best_match().unwrap().id, MatchId(1));
    }
}
