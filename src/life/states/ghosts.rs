//! Keeps the ghosts, just past a joined edge, in the states of the cells that they stand for.

use super::{
    StateTiles, corner_of,
    tile::{RowChange, SIDE},
};
use crate::life::{Area, Cell, Surface, Word};

const WAYS: [Cell; 4] = [Cell::new(0, -1), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(1, 0)];

impl StateTiles {
    /// Copies the changed cells that lie on an edge to their ghosts.
    pub(super) fn update_ghosts(&mut self, changes: &[RowChange]) {
        let (surface, extent) = (self.surface, self.surface.extent());
        let mut has_changed = false;
        for change in changes {
            let tile = &self.tiles[change.tile as usize];
            let bits = (change.changed & tile.on_edge(change.y.into())).into();
            let word = Word { x: tile.corner.x, y: tile.corner.y + i64::from(change.y), bits };
            has_changed |= bits != 0;
            for cell in word.cells() {
                each_ghost(surface, extent, cell, |ghost| {
                    self.set_ghost(ghost, change.row[(cell.x - word.x) as usize])
                });
            }
        }
        if let Some(Area { x, y, width, height }) = surface.area().filter(|_| has_changed) {
            for corner in
                [[x - 1, y - 1], [x + width, y - 1], [x - 1, y + height], [x + width, y + height]].map(Cell::from)
            {
                let cell = surface.neighbour(corner);
                self.set_ghost(corner, self.state_row(Cell { x: corner_of(cell).x, ..cell })[cell.x as usize % SIDE]);
            }
        }
    }

    /// Copies every cell on an edge, whether or not it has changed.
    pub(super) fn renew_ghosts(&mut self) {
        let mut rows = Vec::new();
        for (tile, index) in self.tiles.iter().zip(0..) {
            let on_edges = tile.rows_on_surface().filter(|&y| tile.on_edge(y) != 0);
            rows.extend(on_edges.map(|y| RowChange { tile: index, y: y as u8, changed: u32::MAX, row: *tile.row(y) }));
        }
        self.update_ghosts(&rows);
    }

    #[inline]
    fn set_ghost(&mut self, ghost: Cell, state: u8) {
        let (x, y) = (ghost.x as usize % SIDE, ghost.y as usize % SIDE);
        let tile = match self.index.get(&corner_of(ghost)) {
            Some(&tile) => tile,
            None if state == 0 => return,
            None => self.tile_at(corner_of(ghost)),
        };
        let old = self.tiles[tile as usize].row(y);
        if old[x] != state {
            let row = std::array::from_fn(|column| if column == x { state } else { old[column] });
            self.write(&RowChange { tile, y: y as u8, changed: 1 << x, row });
        }
    }
}

/// Leaves out the four ghosts at the corners. Each other one lies beside a neighbour that the cell has over an edge.
#[inline]
fn each_ghost(surface: Surface, extent: Area, cell: Cell, mut take: impl FnMut(Cell)) {
    for outside in WAYS.map(|way| cell + way) {
        if extent.contains(outside) {
            continue;
        }
        let across = surface.neighbour(outside);
        for ghost in WAYS.map(|way| across + way) {
            if !extent.contains(ghost) && surface.neighbour(ghost) == cell {
                take(ghost);
            }
        }
    }
}
