//! Spots gliders by how they move: five cells alone, which turn up again some way along a diagonal.

use crate::{
    duel::{BOARD, Position, Side},
    life::{Area, Cell, Grid},
};

/// In generations. A glider flies a quarter as many cells.
const INTERVAL: u32 = 24;
const DISTANCE: i64 = INTERVAL as i64 / 4;
const GLIDER_CELLS: u32 = 5;

/// A generation, and a cell of the glider.
pub type Sighting = (u32, Cell);

pub struct GliderWatch {
    towards: Side,
    last_board: Option<Grid>,
    pub sightings: Vec<Sighting>,
}

impl GliderWatch {
    pub fn new(towards: Side) -> Self {
        Self { towards, last_board: None, sightings: Vec::new() }
    }

    pub fn follow(&mut self, position: &Position) {
        if !position.generation().is_multiple_of(INTERVAL) {
            return;
        }
        let now = position.board();
        if let Some(then) = self.last_board.replace(now.clone()) {
            let across = self.towards.column(0) - self.towards.column(DISTANCE);
            let has_flown =
                |&cell: &Cell| [-DISTANCE, DISTANCE].iter().any(|&down| flew(&then, now, cell, across, down));
            self.sightings.extend(then.cells_in(BOARD).filter(has_flown).map(|cell| (position.generation(), cell)));
        }
    }
}

fn flew(then: &Grid, now: &Grid, cell: Cell, across: i64, down: i64) -> bool {
    let has_arrived = |cell: Cell| now.get(Cell::new(cell.x + across, cell.y + down));
    let near = Area::around(cell, 2);
    has_arrived(cell)
        && then.count_in(near) == GLIDER_CELLS
        && now.count_in(near.shifted(across, down)) == GLIDER_CELLS
        && then.cells_in(near).all(|cell| has_arrived(cell) && !now.get(cell))
}
