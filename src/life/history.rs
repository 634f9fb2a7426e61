//! Going back to past generations, within a memory budget.

use std::{collections::VecDeque, ops::RangeInclusive};

use super::{Board, Universe};

/// The bytes that past generations may take. Undo may take as many again.
pub const BUDGET: usize = 128 << 20;
/// The number of words stepped between snapshots, which bounds the cost of a seek.
const WORK_BETWEEN_SNAPSHOTS: u64 = 10_000_000;
/// Copying a large board costs several steps, so it is never done more often than this.
const MIN_GENERATIONS_BETWEEN_SNAPSHOTS: u64 = 64;

/// Snapshots from which any generation in a range can be computed again.
pub struct History {
    snapshots: VecDeque<Snapshot>,
    bytes: usize,
    latest: u64,
    work: u64,
}

struct Snapshot {
    universe: Universe,
    /// An edited board cannot be computed from the snapshot before it.
    is_edit: bool,
}

impl History {
    pub fn starting_at(universe: &Universe) -> Self {
        let mut history = Self { snapshots: VecDeque::new(), bytes: 0, latest: 0, work: 0 };
        history.edited(universe);
        history
    }

    pub fn range(&self) -> RangeInclusive<u64> {
        self.snapshots.front().map_or(self.latest, |oldest| oldest.universe.generation)..=self.latest
    }

    /// Records an edit, which replaces this generation and everything after it.
    pub fn edited(&mut self, universe: &Universe) {
        self.forget(|generation| generation >= universe.generation);
        self.keep(universe, true);
    }

    /// Records that the universe has run on from generation `from`, which replaces everything after `from`.
    pub fn advanced(&mut self, from: u64, universe: &Universe) {
        if from < self.latest {
            self.forget(|generation| generation > from);
            self.work = WORK_BETWEEN_SNAPSHOTS;
        }
        self.latest = universe.generation;
        self.work = self.work.saturating_add(universe.board.step_cost().saturating_mul(self.latest - from));
        let last = self.snapshots.back().map_or(0, |last| last.universe.generation);
        if self.work >= WORK_BETWEEN_SNAPSHOTS && self.latest - last >= MIN_GENERATIONS_BETWEEN_SNAPSHOTS {
            self.keep(universe, false);
        }
    }

    /// Returns a past generation or, if computing it would take more than a moment, an earlier one that leads to it.
    pub fn towards(&self, generation: u64) -> Option<Universe> {
        let snapshot = self.snapshots.iter().rfind(|snapshot| snapshot.universe.generation <= generation);
        let (mut universe, mut work) = (snapshot.filter(|_| generation <= self.latest)?.universe.clone(), 0_u64);
        let is_near = |universe: &Universe, work: u64| {
            let to_go = universe.board.step_cost().saturating_mul(generation - universe.generation);
            work.saturating_add(to_go) <= 2 * WORK_BETWEEN_SNAPSHOTS && !matches!(universe.board, Board::Tree(_))
        };
        while universe.generation < generation && is_near(&universe, work) && universe.step().is_ok() {
            work += universe.board.step_cost();
        }
        Some(universe)
    }

    fn forget(&mut self, is_outdated: impl Fn(u64) -> bool) {
        while let Some(last) = self.snapshots.pop_back_if(|last| is_outdated(last.universe.generation)) {
            self.bytes -= cost(&last.universe);
        }
    }

    fn keep(&mut self, universe: &Universe, is_edit: bool) {
        self.bytes += cost(universe);
        while self.bytes > BUDGET {
            // What follows from an edit can be computed again, so it goes first.
            let computable = self.snapshots.iter().skip(1).position(|snapshot| !snapshot.is_edit);
            let Some(dropped) = self.snapshots.remove(computable.map_or(0, |index| index + 1)) else { break };
            self.bytes -= cost(&dropped.universe);
        }
        self.snapshots.push_back(Snapshot { universe: universe.clone(), is_edit });
        (self.latest, self.work) = (universe.generation, 0);
    }
}

pub fn cost(universe: &Universe) -> usize {
    universe.board.bytes() + size_of::<Universe>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Area, Edges, Grid, Rule, Shape, naive};

    #[test]
    fn every_past_generation_comes_back_with_its_edits() {
        let soup = |seed| Shape::from_iter(naive::soup(Area::centred(30, 30), seed));
        let mut universe = Universe::new(Board::Grid(Grid::new(2000, 2000, Edges::Wrap)), Rule::LIFE);
        universe.board.add(&soup(1)).unwrap();
        let mut history = History::starting_at(&universe);
        let mut seen = vec![universe.board.shape()];
        for generation in 1..=500 {
            universe.step().unwrap();
            history.advanced(generation - 1, &universe);
            if generation == 70 {
                universe.board.add(&soup(2)).unwrap();
                history.edited(&universe);
            }
            seen.push(universe.board.shape());
        }
        assert!(history.snapshots.len() > 2);
        for generation in [0, 1, 69, 70, 71, 333, 500] {
            assert_eq!(history.towards(generation).unwrap().board.shape(), seen[generation as usize]);
        }
        assert!(history.towards(501).is_none());
    }

    #[test]
    fn the_budget_forgets_the_oldest() {
        let mut universe = Universe::new(Board::Grid(Grid::new(16_000, 16_000, Edges::Dead)), Rule::LIFE);
        let mut history = History::starting_at(&universe);
        for generation in 1..=6 {
            universe.generation = generation;
            history.edited(&universe);
        }
        assert_eq!(history.range(), 3..=6);
    }

    #[test]
    fn the_start_outlasts_what_can_be_computed_from_it() {
        let mut universe = Universe::new(Board::Grid(Grid::new(16_000, 16_000, Edges::Dead)), Rule::LIFE);
        let mut history = History::starting_at(&universe);
        for leaps in 0..6 {
            universe.generation += 1000;
            history.advanced(1000 * leaps, &universe);
        }
        assert_eq!(history.range(), 0..=6000);
        assert_eq!([3500, 4500].map(|wanted| history.towards(wanted).unwrap().generation), [0, 4000]);
    }
}
