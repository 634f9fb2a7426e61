//! Where a piece stands, and which way it faces.

use super::Piece;
use crate::life::{Area, Cell, Grid};

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub piece: Piece,
    pub anchor: Cell,
    /// Reflected in its diagonal, before it is mirrored or flipped.
    pub transposed: bool,
    /// Reflected left to right, about the anchor.
    pub mirrored: bool,
    /// Reflected top to bottom, about the anchor.
    pub flipped: bool,
}

impl Placement {
    /// Finds how a piece must stand to have exactly these cells. The same cells always give the same facing.
    pub fn with_cells(piece: Piece, cells: &[Cell]) -> Option<Self> {
        let least = *cells.iter().min()?;
        piece.facings().iter().find_map(|facing| {
            let placement = facing.shifted(least - facing.cells().min()?);
            placement.has_cells(cells).then_some(placement)
        })
    }

    /// Whether it has these cells and no others.
    pub fn has_cells(self, cells: &[Cell]) -> bool {
        self.cells().count() == cells.len() && self.cells().all(|cell| cells.contains(&cell))
    }

    pub fn is_on(self, board: &Grid) -> bool {
        self.cells().all(|cell| board.get(cell))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.piece.0.cells.iter().map(move |&offset| self.carry(offset))
    }

    /// Turns an offset from the anchor in the piece's picture into a cell of the board.
    pub fn carry(self, offset: Cell) -> Cell {
        let (right, down) = if self.transposed { (offset.y, offset.x) } else { (offset.x, offset.y) };
        let sign = |is_reversed| if is_reversed { -1 } else { 1 };
        Cell::new(self.anchor.x + right * sign(self.mirrored), self.anchor.y + down * sign(self.flipped))
    }

    /// Moves another piece from beside this piece's picture to the same place beside this placement.
    pub fn carry_piece(self, other: Placement) -> Placement {
        let cells: Vec<_> = other.cells().map(|cell| self.carry(cell)).collect();
        Placement::with_cells(other.piece, &cells).expect("a turned piece is the same piece")
    }

    pub fn shifted(self, by: Cell) -> Self {
        Self { anchor: self.anchor + by, ..self }
    }

    /// Turns it a quarter turn clockwise, about the anchor.
    pub fn turned(self) -> Self {
        Self { transposed: !self.transposed, mirrored: !self.flipped, flipped: self.mirrored, ..self }
    }

    /// Returns its mirror image that flies the same way. A still life is mirrored left to right.
    pub fn flipped_along_its_way(self) -> Self {
        match self.velocity() {
            Cell { y: 0, x: 1.. | ..0 } => Self { flipped: !self.flipped, ..self },
            Cell { x: 0, .. } => Self { mirrored: !self.mirrored, ..self },
            _ => Self { transposed: !self.transposed, ..self },
        }
    }

    /// How far it goes in one period.
    pub fn velocity(self) -> Cell {
        self.carry(self.piece.spec().velocity.into()) - self.anchor
    }

    /// Where it is some periods later.
    pub fn flown(self, periods: i64) -> Self {
        self.shifted(self.velocity() * periods)
    }

    /// The cells that it has after flying freely for some generations. A puffer's exhaust is left out.
    pub fn body_after(self, generations: u32) -> impl Iterator<Item = Cell> + Clone {
        let period = self.piece.spec().period;
        let flown = self.flown((generations / period).into());
        self.piece.phases().bodies[(generations % period) as usize].iter().map(move |&offset| flown.carry(offset))
    }

    /// Flies it forwards or backwards to the place that is nearest to a cell.
    pub fn abreast_of(self, cell: Cell) -> Self {
        let (heading, offset) = (self.velocity(), cell - self.anchor);
        self.flown((offset.x * heading.x + offset.y * heading.y).div_euclid(heading.length_squared().max(1)))
    }

    pub fn alone_on(self, mut blank: Grid) -> Grid {
        self.cells().for_each(|cell| blank.set(cell, true));
        blank
    }

    pub fn bounds(self) -> Area {
        let Area { x, y, width, height } = self.piece.0.bounds;
        Area::round([Cell::new(x, y), Cell::new(x + width - 1, y + height - 1)].map(|corner| self.carry(corner)))
    }
}
