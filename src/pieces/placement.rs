//! Where a piece stands, and which way it faces.

use super::Piece;
use crate::life::{Area, Cell, Grid};

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub piece: Piece,
    pub anchor: Cell,
    /// About its diagonal, before the other two.
    pub transposed: bool,
    /// Left to right, about the anchor.
    pub mirrored: bool,
    /// Top to bottom, about the anchor.
    pub flipped: bool,
}

impl Placement {
    /// `None` unless the cells are just that piece. The same cells always give the same facing.
    pub fn with_cells(piece: Piece, cells: &[Cell]) -> Option<Self> {
        let least = *cells.iter().min()?;
        piece.facings().iter().find_map(|facing| {
            let placement = facing.shifted(least - facing.cells().min()?);
            placement.has_cells(cells).then_some(placement)
        })
    }

    /// These and no others.
    pub fn has_cells(self, cells: &[Cell]) -> bool {
        self.cells().count() == cells.len() && self.cells().all(|cell| cells.contains(&cell))
    }

    pub fn is_on(self, board: &Grid) -> bool {
        self.cells().all(|cell| board.get(cell))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let entry = self.piece.entry();
        entry.cells.iter().map(move |cell| self.carry(Cell::new(cell.x - entry.anchor.x, cell.y - entry.anchor.y)))
    }

    /// Where a cell ends up that is so far from the anchor in the piece's picture.
    pub fn carry(self, offset: Cell) -> Cell {
        let (right, down) = if self.transposed { (offset.y, offset.x) } else { (offset.x, offset.y) };
        let sign = |is_reversed| if is_reversed { -1 } else { 1 };
        Cell::new(self.anchor.x + right * sign(self.mirrored), self.anchor.y + down * sign(self.flipped))
    }

    /// The same for a whole piece.
    pub fn carry_piece(self, other: Placement) -> Placement {
        let cells: Vec<_> = other.cells().map(|cell| self.carry(cell)).collect();
        Placement::with_cells(other.piece, &cells).expect("a turned piece is the same piece")
    }

    pub fn shifted(self, by: Cell) -> Self {
        Self { anchor: self.anchor + by, ..self }
    }

    /// A quarter turn clockwise, about the anchor.
    pub fn turned(self) -> Self {
        Self { transposed: !self.transposed, mirrored: !self.flipped, flipped: self.mirrored, ..self }
    }

    /// Its mirror image that flies the same way. A still life is mirrored left to right.
    pub fn flipped_along_its_way(self) -> Self {
        match self.velocity() {
            Cell { y: 0, x: 1.. | ..0 } => Self { flipped: !self.flipped, ..self },
            Cell { x: 0, .. } => Self { mirrored: !self.mirrored, ..self },
            _ => Self { transposed: !self.transposed, ..self },
        }
    }

    /// How far it goes in a period of four generations.
    pub fn velocity(self) -> Cell {
        self.carry(self.piece.entry().velocity) - self.anchor
    }

    /// Where it is some periods later.
    pub fn flown(self, periods: i64) -> Self {
        self.shifted(self.velocity() * periods)
    }

    /// The place on its line that is nearest to a cell.
    pub fn abreast_of(self, cell: Cell) -> Self {
        let (heading, offset) = (self.velocity(), cell - self.anchor);
        self.flown((offset.x * heading.x + offset.y * heading.y).div_euclid(heading.length_squared().max(1)))
    }

    pub fn alone_on(self, mut blank: Grid) -> Grid {
        self.cells().for_each(|cell| blank.set(cell, true));
        blank
    }

    pub fn bounds(self) -> Area {
        Area::round(self.cells())
    }
}
