//! Runs a piece's cells by themselves, on a board that is too large for them to reach its edges.

use crate::life::{Area, Cell, Edges, Grid, Rule};

pub struct FreeFlight {
    board: Grid,
    /// What is added to a cell of the piece to find it on the board.
    origin: Cell,
}

impl FreeFlight {
    /// It may be stepped `generations` times.
    pub fn new(cells: &[Cell], generations: u32) -> Self {
        // Nothing spreads faster than half a cell a generation for long, and nothing at all faster than one.
        let margin = i64::from(generations).min(64 + i64::from(generations) / 2);
        let room = Area::round(cells.iter().copied()).grown(margin);
        let mut flight = Self { board: Grid::new(room.width, room.height, Edges::Dead), origin: room.corner() * -1 };
        cells.iter().for_each(|&cell| flight.board.set(cell + flight.origin, true));
        flight
    }

    /// Returns the cells as they are given, and then in each of the next `count` generations.
    pub fn generations(cells: &[Cell], count: u32) -> Vec<Vec<Cell>> {
        let mut flight = Self::new(cells, count);
        let next = |_| {
            let cells = flight.board.cells_in(flight.board.area()).map(|cell| cell - flight.origin).collect();
            flight.step();
            cells
        };
        (0..=count).map(next).collect()
    }

    pub fn step(&mut self) {
        self.board.step(Rule::LIFE);
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.board.get(cell + self.origin)
    }
}
