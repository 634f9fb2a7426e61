//! Finds out what a pattern becomes, and when, a slice of work at a time.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Behaviour, Budget, MAX_GENERATIONS, fingerprint::Fingerprint, scatter::is_scattering};
use crate::{
    life::{Edges, Universe},
    text::counted,
};

/// A few milliseconds. A slice is never less than a generation, which on the largest boards takes longer.
const SLICE: u64 = 1_500_000;
/// Escaping spaceships are looked for this often, if the population has had a short cycle since the last time.
const STEADY_GENERATIONS: usize = 250;
const MAX_STEADY_PERIOD: usize = STEADY_GENERATIONS / 2;
const SCATTERING_BUDGET: u64 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identity {
    pub behaviour: Behaviour,
    /// The generations that pass before it behaves so.
    pub after: u64,
    has_dead_edges: bool,
}

/// Keeps one board, and a few dozen bytes for each generation.
pub struct Identifier {
    universe: Universe,
    budget: Budget,
    /// One for each generation so far.
    populations: Vec<u128>,
    /// The generations so far, by their hashes.
    seen: FxHashMap<u128, Vec<(u64, Fingerprint)>>,
    answer: Option<Identity>,
}

impl Identifier {
    /// `budget` is in words stepped.
    pub fn new(universe: Universe, budget: u64) -> Self {
        Self {
            universe,
            budget: Budget::new(budget),
            populations: Vec::new(),
            seen: FxHashMap::default(),
            answer: None,
        }
    }

    /// Does a slice of the work. Once there is an answer, every call gives it.
    pub fn advance(&mut self) -> Option<Identity> {
        let has_dead_edges = self.universe.board.surface().edges() == Some(Edges::Dead);
        let start = self.budget.spent();
        while self.answer.is_none() && self.budget.spent() - start < SLICE {
            self.answer =
                self.next_generation().map(|(behaviour, after)| Identity { behaviour, after, has_dead_edges });
        }
        self.answer
    }

    /// From 0 to 1, towards giving up. Most answers come sooner.
    pub fn progress(&self) -> f32 {
        let generations = self.populations.len() as f32 / MAX_GENERATIONS as f32;
        if self.answer.is_some() { 1.0 } else { generations.max(self.budget.share_spent()).min(1.0) }
    }

    /// The behaviour and the generation that it began in, if one more generation shows them.
    fn next_generation(&mut self) -> Option<(Behaviour, u64)> {
        let generation = self.populations.len() as u64;
        let population = match generation {
            0 => self.universe.board.unpack().ok().map(|()| self.universe.board.population()),
            1..=MAX_GENERATIONS => self.budget.step(&mut self.universe),
            _ => None,
        };
        match population {
            None => Some((Behaviour::Unknown { generations: generation.saturating_sub(1) }, 0)),
            Some(0) => Some((Behaviour::Empty, generation)),
            Some(population) => {
                self.populations.push(population);
                self.find_repeat(generation).or_else(|| self.find_scattering())
            }
        }
    }

    fn find_repeat(&mut self, generation: u64) -> Option<(Behaviour, u64)> {
        let board = &self.universe.board;
        let print = Fingerprint::of(board, &mut self.budget);
        let alike = self.seen.entry(print.hash).or_default();
        let repeat = alike.iter().rev().find_map(|&(then, earlier)| {
            let travel = print.travel_since(earlier, generation - then, board, &mut self.budget)?;
            Some((Behaviour::repeating(generation - then, travel), then))
        });
        alike.push((generation, print));
        repeat
    }

    fn find_scattering(&mut self) -> Option<(Behaviour, u64)> {
        let counts = &self.populations;
        if !counts.len().is_multiple_of(STEADY_GENERATIONS) {
            return None;
        }
        let steady_from = |period| {
            let last_change = counts.iter().zip(&counts[period..]).rposition(|(then, now)| then != now);
            last_change.map_or(0, |generation| generation + 1)
        };
        let start =
            (1..=MAX_STEADY_PERIOD).map(steady_from).find(|start| counts.len() - start >= STEADY_GENERATIONS)?;
        let mut share = Budget::new(SCATTERING_BUDGET);
        let is_proved = is_scattering(&self.universe, &mut share);
        self.budget.charge(share.spent());
        is_proved.then_some((Behaviour::Scattering, start as u64))
    }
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
        if self.has_dead_edges && matches!(behaviour, Behaviour::Spaceship { .. }) {
            write!(f, ", until it reaches an edge")?;
        }
        Ok(())
    }
}
