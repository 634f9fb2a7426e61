//! Finds out what a pattern becomes, and when, a slice of work at a time.

use std::fmt;

use futures_lite::future::block_on;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Behaviour, Budget, MAX_PERIOD,
    fingerprint::Fingerprint,
    growth::{kind_of_growth, steady_growth},
    repeat::first_return,
    scatter::is_scattering,
};
use crate::{
    life::{Surface, Universe},
    text::counted,
};

const MAX_GENERATIONS: u64 = 100_000;
/// A slice takes a few milliseconds. It is never less than a generation, which on the largest boards takes longer.
const SLICE: u64 = 1_500_000;
/// The populations are looked at this often, for a short cycle since the last time or for steady growth.
const STEADY_GENERATIONS: usize = 250;
const MAX_STEADY_PERIOD: usize = STEADY_GENERATIONS / 2;
/// Hashing a large pattern takes ten times as long as stepping it. So at first it is hashed only at *landmarks*, and
/// when it has a landmark's population again. That gives the period, and a second run gives the exact start.
const MOST_CELLS_ALWAYS_HASHED: u128 = 2000;
const LANDMARK_INTERVAL: u64 = 128;
const PROOF_BUDGET: u64 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub behaviour: Behaviour,
    /// The number of generations before the behaviour begins.
    pub after: u64,
    has_hard_edges: bool,
}

/// Keeps two boards, and a few dozen bytes for each generation.
pub struct Identifier {
    universe: Universe,
    budget: Budget,
    populations: Vec<u128>,
    /// The generations up to [`MAX_PERIOD`], by the hashes of their cells.
    seen: FxHashMap<u128, Vec<(u64, Fingerprint)>>,
    /// Every generation from this one on is hashed.
    hashed_from: u64,
    /// The pattern at its start and the whole budget, while only the landmarks are hashed.
    first_run: Option<(Universe, u64)>,
    landmark_populations: FxHashSet<u128>,
    answer: Option<Identity>,
}

impl Identifier {
    /// `budget` is in words stepped.
    pub fn new(universe: Universe, budget: u64) -> Self {
        let first_run = (universe.board.population() > MOST_CELLS_ALWAYS_HASHED).then(|| (universe.clone(), budget));
        Self {
            hashed_from: if first_run.is_some() { u64::MAX } else { 0 },
            first_run,
            landmark_populations: FxHashSet::default(),
            universe,
            budget: Budget::new(budget),
            populations: Vec::new(),
            seen: FxHashMap::default(),
            answer: None,
        }
    }

    /// Does a slice of the work. Once there is an answer, every call gives it.
    pub fn advance(&mut self) -> Option<Identity> {
        let has_hard_edges = self.universe.board.surface().has_hard_edges();
        let start = self.budget.spent();
        // A second run starts with a new budget.
        while self.answer.is_none() && self.budget.spent().abs_diff(start) < SLICE {
            self.answer =
                self.next_generation().map(|(behaviour, after)| Identity { behaviour, after, has_hard_edges });
        }
        self.answer
    }

    /// Returns the population of each generation that has been run.
    pub fn into_populations(self) -> Vec<u128> {
        self.populations
    }

    /// How near the search is to giving up, from 0 to 1. Most answers come sooner.
    pub fn progress(&self) -> f32 {
        let generations = self.populations.len() as f32 / MAX_GENERATIONS as f32;
        if self.answer.is_some() { 1.0 } else { generations.max(self.budget.share_spent()).min(1.0) }
    }

    /// Runs one more generation. Returns the behaviour and the generation that it began in, if they are now known.
    fn next_generation(&mut self) -> Option<(Behaviour, u64)> {
        let generation = self.populations.len() as u64;
        let population = match generation {
            0 => self.universe.unpack().ok().map(|()| self.universe.board.population()),
            1..=MAX_GENERATIONS => self.budget.step(&mut self.universe),
            _ => None,
        };
        match population {
            None => Some((Behaviour::Unknown { generations: generation.saturating_sub(1) }, 0)),
            Some(0) => Some((Behaviour::Empty, generation)),
            Some(population) => {
                self.populations.push(population);
                let repeat = self.is_hashed(generation, population).then(|| self.find_repeat(generation)).flatten();
                if repeat.is_some_and(|(behaviour, then)| self.run_again(behaviour, then)) {
                    return None;
                }
                let is_due = self.populations.len().is_multiple_of(STEADY_GENERATIONS);
                repeat.or_else(|| is_due.then(|| self.read_populations()).flatten())
            }
        }
    }

    fn is_hashed(&mut self, generation: u64, population: u128) -> bool {
        if self.first_run.is_none() {
            // Hashing costs more than stepping does, so late repeats must show in the populations.
            return (self.hashed_from..=MAX_PERIOD + LANDMARK_INTERVAL).contains(&generation);
        } else if generation.is_multiple_of(LANDMARK_INTERVAL) {
            self.landmark_populations.insert(population);
        }
        generation <= MAX_PERIOD + LANDMARK_INTERVAL && self.landmark_populations.contains(&population)
    }

    /// Starts a second run if the behaviour, which was first seen in generation `then`, may have begun earlier.
    fn run_again(&mut self, behaviour: Behaviour, then: u64) -> bool {
        let (Some((start, budget)), Some((period, _))) = (self.first_run.take(), behaviour.cycle()) else {
            return false;
        };
        let earliest = steady_from(&self.populations, period as usize) as u64;
        if earliest < then {
            *self = Self { hashed_from: earliest, first_run: None, ..Self::new(start, budget) };
        }
        earliest < then
    }

    fn find_repeat(&mut self, generation: u64) -> Option<(Behaviour, u64)> {
        let board = &self.universe.board;
        let print = Fingerprint::of(board, &mut self.budget);
        let alike = self.seen.entry(print.hash).or_default();
        let is_in_phase = |(then, _): &&(u64, _)| (generation - then).is_multiple_of(self.universe.rule.phases());
        let repeat = alike.iter().rev().filter(is_in_phase).find_map(|&(then, earlier)| {
            let travel = print.travel_since(earlier, generation - then, board, &mut self.budget)?;
            Some((Behaviour::repeating(generation - then, travel), then))
        });
        alike.push((generation, print));
        repeat
    }

    fn read_populations(&mut self) -> Option<(Behaviour, u64)> {
        let mut share = Budget::new(PROOF_BUDGET);
        let found = self.find_steady_state(&mut share).or_else(|| self.find_growth(&mut share));
        self.budget.charge(share.spent());
        found
    }

    fn find_growth(&self, budget: &mut Budget) -> Option<(Behaviour, u64)> {
        let (period, start) =
            steady_growth(&self.populations).filter(|_| self.universe.board.surface() == Surface::Plane)?;
        // A gun's first shot is not yet like the rest.
        Some((kind_of_growth(&self.universe, period, budget), if start > 2 * period { start } else { 0 }))
    }

    fn find_steady_state(&self, budget: &mut Budget) -> Option<(Behaviour, u64)> {
        let counts = &self.populations;
        let start = (1..=MAX_STEADY_PERIOD)
            .map(|period| steady_from(counts, period))
            .find(|start| counts.len() - start >= STEADY_GENERATIONS)?;
        let behaviour = match is_scattering(&self.universe, budget) {
            true => Behaviour::Scattering,
            false if counts.len() as u64 > MAX_PERIOD => {
                block_on(first_return(self.universe.clone(), MAX_PERIOD, budget))
            }
            false => return None,
        };
        behaviour.has_settled().then_some((behaviour, start as u64))
    }
}

/// The generation from which the populations repeat with this period.
fn steady_from(counts: &[u128], period: usize) -> usize {
    let last_change = counts.iter().zip(&counts[period..]).rposition(|(then, now)| then != now);
    last_change.map_or(0, |generation| generation + 1)
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (behaviour, wait) = (self.behaviour, counted(self.after, "generation"));
        match behaviour {
            _ if self.after == 0 => write!(f, "{behaviour}")?,
            Behaviour::Empty => write!(f, "dies out after {wait}")?,
            Behaviour::Spaceship { .. } | Behaviour::Scattering => write!(f, "becomes {behaviour}, after {wait}")?,
            _ => write!(f, "becomes {behaviour} after {wait}")?,
        }
        if self.has_hard_edges && behaviour.is_spaceship() {
            write!(f, ", until it reaches an edge")?;
        }
        Ok(())
    }
}
