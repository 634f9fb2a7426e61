//! Cells, rectangles and rows of 64 cells. x grows to the right and y grows downwards.

use std::ops::{Add, Mul, Range, Sub};

use serde::{Deserialize, Serialize};

use super::StateRow;

/// The farthest from the origin that a cell may be placed. Differences of coordinates then fit an `i64`.
pub const COORDINATE_LIMIT: i64 = 1 << 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i64; 2]", into = "[i64; 2]")]
pub struct Cell {
    pub x: i64,
    pub y: i64,
}

impl Cell {
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The square of the distance from the origin.
    pub fn length_squared(self) -> i64 {
        self.x.saturating_pow(2).saturating_add(self.y.saturating_pow(2))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        Area::around(self, 1).cells().filter(move |&cell| cell != self)
    }

    /// An unbroken line of cells from here to `end`, both included.
    pub fn line_to(self, end: Cell) -> impl Iterator<Item = Cell> {
        let (dx, dy) = (end.x - self.x, end.y - self.y);
        let steps = dx.abs().max(dy.abs());
        (0..=steps).map(move |step| {
            let along = |distance: i64| (distance as f64 * step as f64 / steps.max(1) as f64).round();
            Cell::new(self.x + along(dx) as i64, self.y + along(dy) as i64)
        })
    }
}

impl Add for Cell {
    type Output = Cell;

    fn add(self, other: Cell) -> Cell {
        Cell::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Cell;

    fn sub(self, other: Cell) -> Cell {
        Cell::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Cell {
    type Output = Cell;

    fn mul(self, factor: i64) -> Cell {
        Cell::new(self.x * factor, self.y * factor)
    }
}

impl From<[i64; 2]> for Cell {
    fn from([x, y]: [i64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i64; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

/// The place in a ring of this length. Most are at most one past an end, and need no division.
#[inline]
pub fn round_ring(place: i64, length: i64) -> i64 {
    match place {
        -1 => length - 1,
        0.. if place < length => place,
        _ if place == length => 0,
        _ => place.rem_euclid(length),
    }
}

/// A rectangle of cells, given by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Area {
    /// Holds every cell that a board can reach.
    pub const EVERYWHERE: Area = Area::centred(4 * COORDINATE_LIMIT, 4 * COORDINATE_LIMIT);

    pub const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// Makes an area centred on the origin, rounded as Golly rounds its bounded grids.
    pub const fn centred(width: i64, height: i64) -> Self {
        Self::new(-(width / 2), -(height / 2), width, height)
    }

    pub fn spanning(a: Cell, b: Cell) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    pub fn around(cell: Cell, radius: i64) -> Self {
        Self::new(cell.x, cell.y, 1, 1).grown(radius)
    }

    /// Returns the smallest area that holds these cells.
    pub fn round(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().map(|cell| Area::around(cell, 0)).reduce(Area::union).unwrap_or_default()
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn columns(self) -> Range<i64> {
        self.x..self.x + self.width
    }

    pub fn rows(self) -> Range<i64> {
        self.y..self.y + self.height
    }

    /// The number of cells, which saturates at `u64::MAX`.
    pub fn size(self) -> u64 {
        (self.width as u64).saturating_mul(self.height as u64)
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    /// Returns the cell of this area that is nearest to `cell`. An empty area gives its corner.
    pub fn nearest(self, cell: Cell) -> Cell {
        let within = |value: i64, range: Range<i64>| value.min(range.end - 1).max(range.start);
        Cell::new(within(cell.x, self.columns()), within(cell.y, self.rows()))
    }

    pub fn encloses(self, other: Area) -> bool {
        self.intersection(other) == other
    }

    pub fn overlaps(self, other: Area) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Cell::new(x, y)))
    }

    pub fn grown(self, margin: i64) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub fn intersection(self, other: Area) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.columns().end.min(other.columns().end);
        let bottom = self.rows().end.min(other.rows().end);
        if right <= x || bottom <= y { Self::default() } else { Self::new(x, y, right - x, bottom - y) }
    }

    pub fn union(self, other: Area) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.columns().end.max(other.columns().end);
        let bottom = self.rows().end.max(other.rows().end);
        Self::new(x, y, right - x, bottom - y)
    }

    /// The bits of a word starting at column `x` that fall between this area's sides.
    pub fn column_mask(self, x: i64) -> u64 {
        let below = |column: i64| match column.saturating_sub(x) {
            ..=0 => 0,
            bits @ 1..64 => (1 << bits) - 1,
            64.. => u64::MAX,
        };
        below(self.columns().end) & !below(self.x)
    }
}

/// Up to 64 cells of one row. Bit 0 is the cell at `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    pub x: i64,
    pub y: i64,
    pub bits: u64,
}

impl Word {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Cell::new(self.x + i64::from(bits.trailing_zeros()), self.y));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }

    /// Pairs the cells with their states. `state_row` gives the 32 that start at a multiple of 32.
    pub fn states(self, state_row: impl Fn(Cell) -> StateRow) -> impl Iterator<Item = (Cell, u8)> {
        let (mut first, mut row) = (None, StateRow::default());
        self.cells().map(move |cell| {
            if first.replace(cell.x & !31) != Some(cell.x & !31) {
                row = state_row(Cell { x: cell.x & !31, ..cell });
            }
            (cell, row[(cell.x & 31) as usize])
        })
    }

    pub fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// The same cells as one or two words that start at multiples of 64.
    pub fn aligned(self) -> impl Iterator<Item = Word> + Clone {
        let offset = self.x & 63;
        let wide = u128::from(self.bits) << offset;
        let x = self.x - offset;
        [Word { x, bits: wide as u64, ..self }, Word { x: x + 64, bits: (wide >> 64) as u64, ..self }]
            .into_iter()
            .filter(|word| word.bits != 0)
    }

    pub fn within(self, area: Area) -> Option<Word> {
        let bits = self.bits & area.column_mask(self.x);
        (bits != 0 && area.rows().contains(&self.y)).then_some(Word { bits, ..self })
    }

    /// Gives the first live cell and the population of each stretch of 2^`shrink` columns that has any.
    pub fn tally(self, shrink: u32) -> impl Iterator<Item = (Cell, u32)> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let x = (bits != 0).then(|| self.x + i64::from(bits.trailing_zeros()))?;
            let end = ((x | ((1 << shrink) - 1)) + 1 - self.x).min(64);
            let counted = bits & !u64::MAX.unbounded_shl(end as u32);
            bits ^= counted;
            Some((Cell::new(x, self.y), counted.count_ones()))
        })
    }

    /// The smallest area that holds the live cells, of which there must be one.
    pub fn bounds(self) -> Area {
        let first = i64::from(self.bits.trailing_zeros());
        Area::new(self.x + first, self.y, 64 - i64::from(self.bits.leading_zeros()) - first, 1)
    }
}

impl From<Cell> for Word {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x, y: cell.y, bits: 1 }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_line_has_no_gaps(x in -300..300_i64, y in -300..300_i64) {
            let line: Vec<_> = Cell::new(7, -3).line_to(Cell::new(x, y)).collect();
            prop_assert_eq!((line[0], line[line.len() - 1]), (Cell::new(7, -3), Cell::new(x, y)));
            prop_assert!(line.windows(2).all(|pair| pair[0].neighbours().any(|cell| cell == pair[1])));
        }

        #[test]
        fn aligning_and_clipping_keep_the_right_cells(x in -200..200_i64, bits: u64, left in -200..200_i64, width in 0..200_i64) {
            let word = Word { x, y: 0, bits };
            let area = Area::new(left, 0, width, 1);
            let clipped: Vec<_> = word.aligned().filter_map(|word| word.within(area)).flat_map(Word::cells).collect();
            prop_assert_eq!(clipped, word.cells().filter(|&cell| area.contains(cell)).collect::<Vec<_>>());
        }
    }
}
