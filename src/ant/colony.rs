//! A board of coloured cells, with the ants that walk on it.

use rand::{Rng, RngExt};

use super::{Ant, EdgeBehaviour, TurnRule};

pub const MAX_SIDE: u64 = 4096;
pub const MAX_STEPS: u64 = 1_000_000_000_000;
pub(super) const MAX_ANTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rows: i32,
    pub columns: i32,
    /// The row and column on which the first ant starts, counted from 0.
    pub start: (i32, i32),
    pub rule: TurnRule,
    pub edges: EdgeBehaviour,
}

impl Setup {
    /// Returns a setup with Langton's own rule, in which the ant starts at the centre of a wrapping board.
    pub fn new(rows: i32, columns: i32) -> Self {
        Self { rows, columns, start: (rows / 2, columns / 2), rule: TurnRule::LANGTON, edges: EdgeBehaviour::default() }
    }

    pub fn random_start(&self, rng: &mut impl Rng) -> (i32, i32) {
        (rng.random_range(0..self.rows), rng.random_range(0..self.columns))
    }

    fn index(&self, row: i32, column: i32) -> usize {
        (row * self.columns + column) as usize
    }

    fn contains(&self, row: i32, column: i32) -> bool {
        (0..self.rows).contains(&row) && (0..self.columns).contains(&column)
    }
}

/// What one ant did in one step.
#[derive(Clone, Copy)]
pub(super) struct AntMove {
    /// The colony's step count before the move.
    pub step: u64,
    /// The ant's index, which is 0 for the oldest.
    pub ant: usize,
    /// The colour that the ant found on its cell.
    pub colour: u8,
    /// Whether an edge kept the ant on that cell.
    pub is_blocked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colony {
    setup: Setup,
    /// The colour of each cell, row by row. 0 is white.
    cells: Vec<u8>,
    ants: Vec<Ant>,
    steps: u64,
    coloured: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRoom {
    #[error("an ant must start on the board")]
    OffBoard,
    #[error("the board holds at most {MAX_ANTS} ants")]
    Crowded,
}

impl Colony {
    /// Creates a white board with one ant. The size and the start are clamped to their allowed ranges.
    pub fn new(setup: Setup) -> Self {
        let [rows, columns] = [setup.rows, setup.columns].map(|side| side.clamp(1, MAX_SIDE as i32));
        let (row, column) = (setup.start.0.clamp(0, rows - 1), setup.start.1.clamp(0, columns - 1));
        let setup = Setup { rows, columns, start: (row, column), ..setup };
        let cells = vec![0; (setup.rows * setup.columns) as usize];
        Self { setup, cells, ants: vec![Ant::facing_up(row, column)], steps: 0, coloured: 0 }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Returns the ants, oldest first. There is always at least one.
    pub fn ants(&self) -> &[Ant] {
        &self.ants
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn coloured_cells(&self) -> u64 {
        self.coloured
    }

    /// Returns a cell's colour, or `None` if the cell is off the board.
    pub fn colour(&self, row: i32, column: i32) -> Option<u8> {
        self.setup.contains(row, column).then(|| self.cells[self.setup.index(row, column)])
    }

    pub fn add_ant(&mut self, row: i32, column: i32) -> Result<(), NoRoom> {
        if !self.setup.contains(row, column) {
            return Err(NoRoom::OffBoard);
        } else if self.ants.len() >= MAX_ANTS {
            return Err(NoRoom::Crowded);
        }
        self.ants.push(Ant::facing_up(row, column));
        Ok(())
    }

    /// Removes all but the `count` oldest ants. The first ant always stays.
    pub(super) fn keep_ants(&mut self, count: usize) {
        self.ants.truncate(count.max(1));
    }

    /// In each step every ant moves once, the oldest first.
    pub fn run(&mut self, steps: u64) {
        self.run_reporting(steps, |_| {});
    }

    pub(super) fn run_reporting(&mut self, steps: u64, mut report: impl FnMut(AntMove)) {
        let (setup, cells, mut coloured) = (self.setup, &mut self.cells[..], self.coloured);
        let mut walk = |step: u64, index: usize, ant: &mut Ant| {
            let cell = &mut cells[setup.index(ant.row(), ant.column())];
            let (old, new) = (*cell, setup.rule.colour_after(*cell));
            *cell = new;
            coloured = coloured + u64::from(old == 0) - u64::from(new == 0);
            ant.turn(setup.rule.turns_left_on(old));
            let is_blocked = !ant.advance(setup.rows, setup.columns, setup.edges);
            report(AntMove { step, ant: index, colour: old, is_blocked });
        };
        let end = self.steps.saturating_add(steps);
        if let [only] = &mut self.ants[..] {
            // A local copy of the ant can stay in registers for the whole loop.
            let mut ant = *only;
            (self.steps..end).for_each(|step| walk(step, 0, &mut ant));
            *only = ant;
        } else {
            for step in self.steps..end {
                self.ants.iter_mut().enumerate().for_each(|(index, ant)| walk(step, index, ant));
            }
        }
        (self.coloured, self.steps) = (coloured, end);
    }

    /// Undoes the last step, if there is one.
    /// `skipped` is called with each ant's index, youngest first, and says whether that ant skipped its move.
    pub(super) fn undo_step(&mut self, mut skipped: impl FnMut(usize) -> bool) {
        let Some(steps) = self.steps.checked_sub(1) else { return };
        let setup = self.setup;
        for (index, ant) in self.ants.iter_mut().enumerate().rev() {
            if !skipped(index) {
                ant.retreat(setup.rows, setup.columns, setup.edges);
            }
            let cell = &mut self.cells[setup.index(ant.row(), ant.column())];
            let (new, old) = (*cell, setup.rule.colour_before(*cell));
            *cell = old;
            self.coloured = self.coloured + u64::from(new == 0) - u64::from(old == 0);
            ant.turn(!setup.rule.turns_left_on(old));
        }
        self.steps = steps;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn place(colony: &Colony) -> (i32, i32) {
        (colony.ants[0].row(), colony.ants[0].column())
    }

    #[test]
    fn the_ant_reaches_its_published_values() {
        let mut colony = Colony::new(Setup::new(201, 201));
        colony.run(1);
        assert_eq!((place(&colony), colony.colour(100, 100)), ((100, 101), Some(1)));
        colony.run(9999);
        assert_eq!(colony.coloured_cells(), 720);
        colony.run(1000);
        assert_eq!((colony.coloured_cells(), place(&colony)), (834, (114, 66)));
    }

    #[test]
    fn an_impossible_setup_becomes_the_nearest_possible_one() {
        let colony = Colony::new(Setup { start: (9, -9), ..Setup::new(0, i32::MAX) });
        assert_eq!(*colony.setup(), Setup { start: (0, 0), ..Setup::new(1, 4096) });
    }

    #[test]
    fn each_edge_behaves_as_described() {
        for (edges, column, facing) in
            [(EdgeBehaviour::Wrap, 0, 1), (EdgeBehaviour::Reverse, 2, -1), (EdgeBehaviour::Turn, 2, 1)]
        {
            let mut colony = Colony::new(Setup { start: (1, 2), edges, ..Setup::new(3, 3) });
            colony.run(1);
            assert_eq!((place(&colony), colony.ants[0].forward()), ((1, column), (0, facing)));
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn ants_stay_on_any_board_to_the_last_step(rows in 1..5, columns in 1..5, rule in "[LR]{2,16}", edges in 0..3_usize, ants in 0..3) {
            let edges = [EdgeBehaviour::Wrap, EdgeBehaviour::Reverse, EdgeBehaviour::Turn][edges];
            let mut colony = Colony::new(Setup { rule: rule.parse().unwrap(), edges, ..Setup::new(rows, columns) });
            (0..ants).for_each(|_| colony.add_ant(0, 0).unwrap());
            colony.run(500);
            prop_assert_eq!((colony.steps(), colony.setup.rule.to_string()), (500, rule));
            prop_assert!(colony.ants().iter().all(|ant| colony.colour(ant.row(), ant.column()).is_some()));
            prop_assert_eq!(colony.coloured_cells(), colony.cells.iter().filter(|&&colour| colour != 0).count() as u64);
        }
    }
}
