//! A knockout of any number of members, with byes where it takes them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{MOST_PLAYERS, MemberId};
use crate::duel::{PerSide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// The match for it has not been decided.
    Open,
    Bye,
    Taken(MemberId),
}

/// The places of the first round, then those of each later one, and last the champion's. Pairing `n` is between
/// places `2n` and `2n + 1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Place>")]
pub struct Bracket(Vec<Place>);

impl Place {
    pub fn member(self) -> Option<MemberId> {
        if let Place::Taken(member) = self { Some(member) } else { None }
    }
}

impl Bracket {
    /// It takes at least two entrants. The byes are spread evenly.
    pub fn new(entrants: &[MemberId]) -> Self {
        let pairings = entrants.len().next_power_of_two() / 2;
        let (matches, mut entrants) = (entrants.len() - pairings, entrants.iter().copied().map(Place::Taken));
        let mut bracket = Self(vec![Place::Open; 4 * pairings - 1]);
        for pairing in 0..pairings {
            let is_match = pairing * matches % pairings < matches;
            bracket.0[2 * pairing] = entrants.next().unwrap_or(Place::Bye);
            bracket.0[2 * pairing + 1] = is_match.then(|| entrants.next()).flatten().unwrap_or(Place::Bye);
            if !is_match {
                bracket.decide(pairing, Side::Left);
            }
        }
        bracket
    }

    pub fn place(&self, index: usize) -> Place {
        self.0[index]
    }

    /// The index of the place that a pairing's winner takes.
    pub fn prize(&self, pairing: usize) -> usize {
        self.0.len().div_ceil(2) + pairing
    }

    pub fn rounds(&self) -> u32 {
        self.0.len().ilog2()
    }

    /// The pairings of a round, which counts from 0.
    pub fn pairings(&self, round: u32) -> Range<usize> {
        let size = 1_usize << self.rounds();
        size - (size >> round)..size - (size >> (round + 1))
    }

    pub fn round_of(&self, pairing: usize) -> u32 {
        (0..self.rounds()).find(|&round| self.pairings(round).contains(&pairing)).unwrap_or(0)
    }

    pub fn round_name(&self, round: u32) -> String {
        match self.rounds() - round {
            1 => "Final".to_owned(),
            2 => "Semi-final".to_owned(),
            3 => "Quarter-final".to_owned(),
            _ => format!("Round {}", round + 1),
        }
    }

    /// Returns a pairing's players, once both are known.
    pub fn players(&self, pairing: usize) -> Option<PerSide<MemberId>> {
        Some(PerSide { left: self.0[2 * pairing].member()?, right: self.0[2 * pairing + 1].member()? })
    }

    pub fn pairing_of(&self, players: PerSide<MemberId>) -> Option<usize> {
        (0..self.0.len() / 2).find(|&pairing| self.players(pairing) == Some(players))
    }

    /// The pairings that have both their players and no winner.
    pub fn undecided(&self) -> impl Iterator<Item = (usize, PerSide<MemberId>)> {
        let open = (0..self.0.len() / 2).filter(|&pairing| self.0[self.prize(pairing)] == Place::Open);
        open.filter_map(|pairing| Some((pairing, self.players(pairing)?)))
    }

    pub fn decide(&mut self, pairing: usize, winner: Side) {
        let prize = self.prize(pairing);
        self.0[prize] = self.0[2 * pairing + winner as usize];
    }

    pub fn champion(&self) -> Option<MemberId> {
        self.0.last()?.member()
    }

    pub fn has(&self, member: MemberId) -> bool {
        self.0.contains(&Place::Taken(member))
    }

    /// Whether a member has a match still to play or to finish.
    pub fn is_still_in(&self, member: MemberId) -> bool {
        let furthest = self.0.iter().rposition(|&place| place == Place::Taken(member));
        furthest.is_some_and(|place| self.0.get(self.prize(place / 2)) == Some(&Place::Open))
    }
}

impl TryFrom<Vec<Place>> for Bracket {
    type Error = &'static str;

    fn try_from(places: Vec<Place>) -> Result<Self, Self::Error> {
        let is_whole = (places.len() + 1).is_power_of_two() && (3..2 * MOST_PLAYERS).contains(&places.len());
        if is_whole { Ok(Self(places)) } else { Err("the bracket is not whole") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_class_has_one_champion_after_each_of_the_others_has_lost_once() {
        for size in 2..=MOST_PLAYERS as u32 {
            let entrants: Vec<_> = (0..size).map(MemberId).collect();
            let (mut bracket, mut out) = (Bracket::new(&entrants), Vec::new());
            while let Some((pairing, players)) = Vec::from_iter(bracket.undecided()).pop() {
                assert!(entrants.iter().all(|&member| bracket.is_still_in(member) != out.contains(&member)));
                assert_eq!(bracket.pairing_of(players), Some(pairing));
                let winner = Side::BOTH[pairing % 3 % 2];
                bracket.decide(pairing, winner);
                out.push(players[winner.enemy()]);
            }
            out.push(bracket.champion().unwrap());
            out.sort();
            assert_eq!((out, bracket.rounds()), (entrants, size.next_power_of_two().ilog2()));
        }
    }
}
