//! Going back: to past generations, and through edits. Each keeps to a memory budget by forgetting the oldest.

use std::{collections::VecDeque, ops::RangeInclusive};

use super::Universe;

/// Bytes that past generations may take. Undo has as many again.
const BUDGET: usize = 128 << 20;
/// Words stepped between snapshots, which bounds the cost of a seek.
const WORK_BETWEEN_SNAPSHOTS: u64 = 10_000_000;
/// Copying a large board costs several steps, so it is never done more often than this.
const MIN_GENERATIONS_BETWEEN_SNAPSHOTS: u64 = 64;

/// Snapshots from which any generation in a range can be computed again.
pub struct History {
    snapshots: VecDeque<Universe>,
    bytes: usize,
    latest: u64,
    work: u64,
}

impl History {
    pub fn starting_at(universe: &Universe) -> Self {
        let mut history = Self { snapshots: VecDeque::new(), bytes: 0, latest: 0, work: 0 };
        history.edited(universe);
        history
    }

    pub fn range(&self) -> RangeInclusive<u64> {
        self.snapshots.front().map_or(self.latest, |oldest| oldest.generation)..=self.latest
    }

    /// Call after an edit. It replaces this generation and everything after it.
    pub fn edited(&mut self, universe: &Universe) {
        self.forget_from(universe.generation);
        self.keep(universe);
    }

    /// Call after each step.
    pub fn stepped(&mut self, universe: &Universe) {
        if universe.generation <= self.latest {
            self.forget_from(universe.generation);
            self.work = WORK_BETWEEN_SNAPSHOTS;
        }
        self.latest = universe.generation;
        self.work += universe.board.step_cost();
        let last = self.snapshots.back().map_or(0, |last| last.generation);
        if self.work >= WORK_BETWEEN_SNAPSHOTS && self.latest - last >= MIN_GENERATIONS_BETWEEN_SNAPSHOTS {
            self.keep(universe);
        }
    }

    pub fn at(&self, generation: u64) -> Option<Universe> {
        let snapshot = self.snapshots.iter().rfind(|snapshot| snapshot.generation <= generation);
        let mut universe = snapshot.filter(|_| generation <= self.latest)?.clone();
        while universe.generation < generation {
            universe.step().ok()?;
        }
        Some(universe)
    }

    fn forget_from(&mut self, generation: u64) {
        while let Some(last) = self.snapshots.pop_back_if(|last| last.generation >= generation) {
            self.bytes -= cost(&last);
        }
    }

    fn keep(&mut self, universe: &Universe) {
        self.bytes += cost(universe);
        while let Some(oldest) = self.snapshots.pop_front_if(|_| self.bytes > BUDGET) {
            self.bytes -= cost(&oldest);
        }
        self.snapshots.push_back(universe.clone());
        (self.latest, self.work) = (universe.generation, 0);
    }
}

fn cost(universe: &Universe) -> usize {
    universe.board.bytes() + size_of::<Universe>()
}

/// Undo and redo of whole states. The latest state is kept whatever its size.
pub struct Undo<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }
}

impl<T: AsRef<Universe>> Undo<T> {
    /// Call with the state that an edit replaces.
    pub fn remember(&mut self, state: T) {
        self.future.clear();
        let mut bytes: usize = self.past.iter().chain([&state]).map(|state| cost(state.as_ref())).sum();
        while let Some(oldest) = self.past.pop_front_if(|_| bytes > BUDGET) {
            bytes -= cost(oldest.as_ref());
        }
        self.past.push_back(state);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, current: &mut T) {
        if let Some(state) = self.past.pop_back() {
            self.future.push(std::mem::replace(current, state));
        }
    }

    pub fn redo(&mut self, current: &mut T) {
        if let Some(state) = self.future.pop() {
            self.past.push_back(std::mem::replace(current, state));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Area, Board, Edges, Rule, Shape, Surface, naive};

    #[test]
    fn every_past_generation_comes_back_with_its_edits() {
        let soup = |seed| Shape::from_iter(naive::soup(Area::centred(30, 30), seed));
        let surface = Surface::Bounded { width: 2000, height: 2000, edges: Edges::Wrap };
        let mut universe = Universe::new(Board::with_shape(surface, &soup(1)).unwrap(), Rule::LIFE);
        let mut history = History::starting_at(&universe);
        let mut seen = vec![universe.board.shape()];
        for generation in 1..=500 {
            universe.step().unwrap();
            history.stepped(&universe);
            if generation == 70 {
                universe.board.add(&soup(2)).unwrap();
                history.edited(&universe);
            }
            seen.push(universe.board.shape());
        }
        assert!(history.snapshots.len() > 2);
        for generation in [0, 1, 69, 70, 71, 333, 500] {
            assert_eq!(history.at(generation).unwrap().board.shape(), seen[generation as usize]);
        }
        assert!(history.at(501).is_none());
    }

    #[test]
    fn the_budget_forgets_the_oldest() {
        let surface = Surface::Bounded { width: 16_000, height: 16_000, edges: Edges::Dead };
        let mut universe = Universe::new(Board::new(surface), Rule::LIFE);
        let mut history = History::starting_at(&universe);
        for generation in 1..=6 {
            universe.generation = generation;
            history.edited(&universe);
        }
        assert_eq!(history.range(), 3..=6);
    }
}
