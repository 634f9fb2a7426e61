//! A round robin of AIs and bots.

mod ratings;

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use crate::duel::{Arena, Entrant, PerSide, Series, Side, Tally, Timeline};

pub struct League<'a, E> {
    pub arena: &'a Arena,
    pub players: &'a [E],
    /// Every pairing plays the same seeds, from this one up.
    pub seed: u64,
    /// The number of matches that each pair plays on each side.
    pub matches: u32,
}

/// The results of two players, each on a fixed side. The players are indices into [`League::players`].
pub struct Pairing {
    pub players: PerSide<usize>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub forfeits: u32,
}

pub struct Standing {
    pub player: usize,
    pub rating: ratings::Rating,
    pub results: Results,
}

impl Results {
    /// Returns the wins plus half of the draws.
    pub fn score(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// Returns `None` if there were no matches.
    pub fn share(self) -> Option<f64> {
        let matches = self.wins + self.draws + self.losses;
        (matches > 0).then(|| self.score() / f64::from(matches))
    }
}

impl<E: Entrant> League<'_, E> {
    pub fn total_matches(&self) -> u64 {
        (self.players.len() * (self.players.len() - 1)) as u64 * u64::from(self.matches)
    }

    /// Setting `stop` ends it early, when some pairs may not have met.
    pub fn play(&self, stop: &AtomicBool, after_each: impl Fn(PerSide<&E>, &Timeline) + Sync) -> Table {
        let count = self.players.len();
        let seatings = (0..count).flat_map(|left| (0..count).map(move |right| PerSide { left, right }));
        let play = |seats: PerSide<usize>| {
            let players = PerSide::from_fn(|side| &self.players[seats[side]]);
            let series = Series { arena: self.arena, players, seed: self.seed, matches: self.matches };
            Pairing { players: seats, tally: series.play(stop, |timeline| after_each(players, timeline)) }
        };
        let seatings: Vec<_> = seatings.filter(|seats| seats.left != seats.right).collect();
        Table { count, pairings: seatings.into_par_iter().with_max_len(1).map(play).collect() }
    }
}

pub struct Table {
    count: usize,
    pub pairings: Vec<Pairing>,
}

impl Table {
    pub fn matches(&self) -> u64 {
        self.pairings.iter().map(|pairing| u64::from(pairing.tally.matches)).sum()
    }

    /// Adds up a player's results on both sides, against the opponents for which `counts` is true.
    pub fn results(&self, player: usize, counts: impl Fn(usize) -> bool) -> Results {
        let mut results = Results::default();
        for (Pairing { players, tally }, side) in
            self.pairings.iter().flat_map(|pairing| Side::BOTH.map(|side| (pairing, side)))
        {
            if players[side] == player && counts(players[side.enemy()]) {
                let wins = PerSide { left: tally.left_wins, right: tally.right_wins };
                results.wins += wins[side];
                results.losses += wins[side.enemy()];
                results.draws += tally.draws;
                results.forfeits += tally.forfeits[side];
            }
        }
        results
    }

    /// Returns every player's standing, highest rating first.
    pub fn standings(&self) -> Vec<Standing> {
        let scores =
            |player| (0..self.count).map(|other| self.results(player, |enemy| enemy == other).score()).collect();
        let ratings = ratings::ratings(&(0..self.count).map(scores).collect::<Vec<_>>());
        let standing = |(player, rating)| Standing { player, rating, results: self.results(player, |_| true) };
        let mut standings: Vec<_> = ratings.into_iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.rating.points.total_cmp(&a.rating.points));
        standings
    }
}
