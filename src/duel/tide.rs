//! The tide, which washes settled cells off the board so that lanes and pads do not choke.

use crate::life::{Area, Cell, Grid, Rule};

/// Cells this close together can affect each other, and so are one cluster.
const CLUSTER_REACH: i64 = 2;

/// Returns the cells of each cluster that is the same two generations on. Those in `cores` are left out, and so is any
/// cluster that is on or beside one of the `spared` cells.
pub fn ash(board: &Grid, cores: impl Iterator<Item = Area>, spared: impl Iterator<Item = Cell>) -> Grid {
    let mut later = board.clone();
    (0..2).for_each(|_| later.step(Rule::LIFE));
    let (mut ash, mut dying) = (board.clone(), board.clone());
    dying.subtract(&later);
    later.subtract(board);
    let mut unsettled: Vec<Cell> = [&dying, &later].iter().flat_map(|cells| cells.cells_in(board.area())).collect();
    unsettled.extend(spared);
    while let Some(cell) = unsettled.pop() {
        let known = unsettled.len();
        unsettled.extend(ash.cells_in(Area::around(cell, CLUSTER_REACH)));
        unsettled[known..].iter().for_each(|&near| ash.set(near, false));
    }
    cores.flat_map(|area| board.words_in(area)).for_each(|word| ash.set(word, false));
    ash
}
