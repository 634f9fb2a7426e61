//! A position on the board that stays exact to a fraction of a cell, however far out it is.

use std::ops::{Add, Sub};

use bevy::math::DVec2;

use crate::life::{Area, COORDINATE_LIMIT, Cell};

#[derive(Clone, Copy, Default)]
pub struct BoardPoint {
    pub cell: Cell,
    /// The position within the cell, from 0 to 1 each way.
    within: DVec2,
}

impl BoardPoint {
    pub fn middle_of(area: Area) -> Self {
        Self { cell: area.centre(), within: DVec2::new((area.width % 2) as f64, (area.height % 2) as f64) / 2.0 }
    }

    /// Returns the nearest position that is in an area or on its outline.
    pub fn clamped_to(self, area: Area) -> Self {
        let clamp = |cell: i64, within: f64, start: i64, end: i64| match cell {
            _ if cell < start => (start, 0.0),
            _ if cell >= end => (end, 0.0),
            _ => (cell, within),
        };
        let (x, across) = clamp(self.cell.x, self.within.x, area.x, area.columns().end);
        let (y, down) = clamp(self.cell.y, self.within.y, area.y, area.rows().end);
        Self { cell: Cell::new(x, y), within: DVec2::new(across, down) }
    }
}

/// Gives the cell's top left corner.
impl From<Cell> for BoardPoint {
    fn from(cell: Cell) -> Self {
        Self { cell, within: DVec2::ZERO }
    }
}

/// Moves by a number of cells, and stops at the plane's limit.
impl Add<DVec2> for BoardPoint {
    type Output = BoardPoint;

    fn add(self, cells: DVec2) -> BoardPoint {
        let moved = self.within + cells;
        let along = |from: i64, by: f64| from.saturating_add(by as i64).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        let whole = moved.floor();
        BoardPoint { cell: Cell::new(along(self.cell.x, whole.x), along(self.cell.y, whole.y)), within: moved - whole }
    }
}

impl Sub for BoardPoint {
    type Output = DVec2;

    fn sub(self, other: BoardPoint) -> DVec2 {
        let Cell { x, y } = self.cell - other.cell;
        DVec2::new(x as f64, y as f64) + (self.within - other.within)
    }
}
