//! Cells that are copied from a board to be run alone, with those of the board's edges that they could reach.

use std::collections::BTreeSet;

use crate::life::{Area, Board, Cell, Edges, Shape, Surface, Word};

/// The same cells with the same edges near them compare equal, wherever they were on the board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IsolatedPattern {
    pub surface: Surface,
    pub shape: Shape,
}

impl IsolatedPattern {
    /// Isolates cells that stay within `reach` as they run. Also returns where the new origin lies on the board.
    pub fn of(cells: &[Cell], reach: Area, board: Surface) -> (Self, Cell) {
        let (room, grid) = (reach.grown(1), board.extent());
        let cropped = |Area { width, height, .. }, edges| Surface::Bounded { width, height, edges };
        let (surface, origin) = match board.edges() {
            Some(Edges::Dead) if !grid.encloses(room) => {
                (cropped(room.intersection(grid), Edges::Dead), room.intersection(grid).centre())
            }
            Some(Edges::Wrap) if room.width > grid.width || room.height > grid.height => {
                let ring = Area { width: room.width.min(grid.width), height: room.height.min(grid.height), ..room };
                (cropped(ring, Edges::Wrap), room.centre())
            }
            _ => (Surface::Plane, Area::round(cells.iter().copied()).corner()),
        };
        let shape = cells.iter().map(|&cell| surface.wrapped(cell - origin)).collect();
        (Self { surface, shape }, origin)
    }

    pub fn on_plane(words: &[Word]) -> Self {
        let Area { x, y, .. } = words.iter().map(|word| word.bounds()).reduce(Area::union).unwrap_or_default();
        Self { surface: Surface::Plane, shape: words.iter().map(|word| word.shifted(-x, -y)).collect() }
    }
}

/// Returns the board's cells. On a torus some are moved past the edges, so that an object that crosses one is whole.
pub fn in_one_piece(board: &Board) -> Option<Shape> {
    let cells: Vec<Cell> = board.shape_in(Area::EVERYWHERE).ok()?.cells().collect();
    Some(unwrapped(cells, board.surface()).into_iter().collect())
}

/// On a torus, the cells before the widest empty band are moved to the far side of the edge, both across and down.
pub fn unwrapped(mut cells: Vec<Cell>, surface: Surface) -> Vec<Cell> {
    let Some(torus) = surface.torus() else { return cells };
    let mut unwrap = |along: fn(&mut Cell) -> &mut i64, side: i64| {
        let used: BTreeSet<i64> = cells.iter_mut().map(|cell| *along(cell)).collect();
        let before = used.last().map(|last| last - side).into_iter().chain(used.iter().copied());
        let first = used.iter().zip(before).max_by_key(|&(here, before)| here - before).map(|(&here, _)| here);
        cells.iter_mut().map(along).filter(|place| Some(**place) < first).for_each(|place| *place += side);
    };
    unwrap(|cell| &mut cell.x, torus.width);
    unwrap(|cell| &mut cell.y, torus.height);
    cells
}
