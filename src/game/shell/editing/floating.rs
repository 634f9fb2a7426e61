//! A selection that has been moved or turned floats over the board until it is put down.
//!
//! The board always holds the selection's cells where they are now, so they are saved and run like any others. The
//! selection remembers what it covers, and leaves that behind when it moves on.

use std::error::Error;

use super::board::EditableBoard;
use crate::life::{Area, Cell, PlaneFull, Shape};

#[derive(Clone)]
pub struct Floating {
    pub cells: Shape,
    /// What was on the board already where the selection's cells now are.
    covered: Shape,
    /// The board's areas that move with the selection, each with its index.
    carried: Vec<(usize, Area)>,
    /// The board's version after the last move. Any other change to the board puts the selection down.
    version: (u64, u64),
}

impl Floating {
    pub fn lifted_from(area: Area, target: &impl EditableBoard) -> Result<Self, PlaneFull> {
        let cells = target.board().shape_in(area)?;
        let carried = target.areas().into_iter().enumerate().filter(|&(_, part)| area.encloses(part)).collect();
        Ok(Self { covered: Shape::default(), cells, carried, version: target.version() })
    }

    /// Takes the selection's cells off the board, and puts back what they covered.
    pub fn delete(&self, target: &mut impl EditableBoard) -> Result<(), PlaneFull> {
        let has_states = self.cells.highest_state().max(self.covered.highest_state()) > 1;
        target
            .edit(&self.cells.without(&self.covered), &if has_states { self.covered.clone() } else { Shape::default() })
    }

    pub fn is_current(&self, target: &impl EditableBoard) -> bool {
        self.version == target.version()
    }

    /// Replaces the selection's cells by `moved`, as one edit. If they would reach over a grid's edge they are pushed
    /// back in. Returns how far they were pushed.
    pub fn move_to(
        &mut self,
        moved: &Shape,
        movement: impl Fn(Area) -> Area,
        target: &mut impl EditableBoard,
    ) -> Result<Cell, Box<dyn Error>> {
        let areas = self.carried.iter().map(|&(index, area)| (index, movement(area)));
        let bounds = areas.clone().map(|(_, area)| area).chain(moved.bounds()).reduce(Area::union);
        let push = bounds.map_or(Some(Cell::default()), |bounds| push_into(target.extent(), bounds));
        let push = push.ok_or("the selection would not fit on the grid that way")?;
        let cells = moved.shifted(push.x, push.y);
        let carried: Vec<_> = areas.map(|(index, area)| (index, area.shifted(push.x, push.y))).collect();
        if (&cells, &carried) != (&self.cells, &self.carried) {
            let beneath = target.board().shape_in(cells.bounds().unwrap_or_default())?.without(&self.cells);
            let covered = beneath.over(&self.covered).overlap(&cells);
            target.begin_edit();
            target.rearrange(&self.cells.without(&self.covered), &cells.over(&self.covered))?;
            target.move_areas(&carried);
            *self = Self { cells, covered, carried, version: target.version() };
        }
        Ok(push)
    }
}

/// Returns the shortest shift that puts an area on the grid, or `None` if the area is too large.
fn push_into(grid: Area, area: Area) -> Option<Cell> {
    let corners = Area { width: grid.width - area.width + 1, height: grid.height - area.height + 1, ..grid };
    (corners.width > 0 && corners.height > 0).then(|| corners.nearest(area.corner()) - area.corner())
}
