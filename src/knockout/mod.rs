//! The tournament that Watch shows: a knockout of eight reactive AIs, in matches that are chosen for their drama.

mod lulls;
mod scouting;
#[cfg(test)]
mod tests;

use rand::seq::SliceRandom;

pub use self::{
    lulls::Lulls,
    scouting::{Scouted, scout},
};
use crate::{
    duel::{AnyAi, Arena, PerSide, Side, Strategy},
    random,
};

pub const ENTRANTS: usize = 8;
/// The matches take these in turn, which puts the first and the final in the first.
const ARENAS: [&str; 3] = ["fleet", "strait", "pulsars"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knockout {
    seed: u64,
    /// The entrants, and then the winner of each match so far. Match `n` is between places `2n` and `2n + 1`.
    places: Vec<AnyAi>,
    /// An entrant who plays in the first match of this tournament, and of those that follow it.
    guest: Option<AnyAi>,
}

impl Knockout {
    pub fn new(seed: u64) -> Self {
        Self::drawn(seed, None)
    }

    /// Returns the tournament after this one, with a guest in it.
    pub fn next_with(&self, guest: AnyAi) -> Self {
        Self::drawn(self.seed.wrapping_add(1), Some(guest))
    }

    /// Rookie is left out because it seldom attacks, and the searchers because they nearly always win.
    fn drawn(seed: u64, guest: Option<AnyAi>) -> Self {
        let is_fit = |ai: &Strategy| !ai.searches() && *ai != Strategy::Rookie;
        let mut places: Vec<_> = Strategy::BY_STRENGTH.into_iter().filter(is_fit).collect();
        places.shuffle(&mut random::stream(seed, &[]));
        let places = guest.clone().into_iter().chain(places.into_iter().map(AnyAi::BuiltIn)).take(ENTRANTS).collect();
        Self { seed, places, guest }
    }

    /// The number of the match that is next to be decided, from 0.
    pub fn next_match(&self) -> usize {
        self.places.len() - ENTRANTS
    }

    /// Returns who has a place in the bracket, if that is known yet.
    pub fn place(&self, index: usize) -> Option<AnyAi> {
        self.places.get(index).cloned()
    }

    pub fn is_final(&self) -> bool {
        self.next_match() == ENTRANTS - 2
    }

    pub fn players(&self) -> PerSide<AnyAi> {
        PerSide::from_fn(|side| self.places[2 * self.next_match() + side as usize].clone())
    }

    pub fn arena(&self) -> &'static Arena {
        Arena::named(ARENAS[self.next_match() % ARENAS.len()]).expect("it is built in")
    }

    pub fn round_name(&self) -> String {
        match self.next_match() {
            number @ ..4 => format!("Quarter-final {}", number + 1),
            number @ ..6 => format!("Semi-final {}", number - 3),
            _ => "The final".to_owned(),
        }
    }

    /// Returns the tournament after a side has won the next match. A new one follows the final.
    pub fn after(&self, winner: Side) -> Self {
        match self.is_final() {
            true => Self::drawn(self.seed.wrapping_add(1), self.guest.clone()),
            false => Self { places: [&self.places[..], &[self.players()[winner].clone()]].concat(), ..self.clone() },
        }
    }
}
