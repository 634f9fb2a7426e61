//! Where tiles may lie, and how much of each is used.

use std::ops::Range;

use crate::life::{Area, COORDINATE_LIMIT, Edges, Surface};

/// A tile's column and row, counted in tiles from the origin.
pub type Place = (i64, i64);

/// Directions to the neighbours, ordered so that the opposite of `d` is `7 - d`.
const OFFSETS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
pub const NORTH: usize = 1;
pub const WEST: usize = 3;
pub const EAST: usize = 4;
pub const SOUTH: usize = 6;

/// The limit on coordinates, counted in tiles.
pub const REACH: i64 = COORDINATE_LIMIT / 64;

/// A bounded surface starts at (0, 0), so only its last column and row of tiles can be cut short.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub surface: Surface,
    /// Only these cells are stepped. They are the whole surface, except in a band.
    stepped: Area,
}

/// The part of a tile that is in use.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileExtent {
    /// One bit for each row that is stepped.
    pub rows: u64,
    pub last_column: u8,
    pub last_row: u8,
    pub last_column_to_west: u8,
    pub last_row_to_north: u8,
}

impl Bounds {
    pub fn of(surface: Surface) -> Self {
        Self { surface, stepped: cells_of(surface) }
    }

    pub fn only_rows(self, rows: Range<i64>) -> Self {
        let band = Area { y: rows.start, height: rows.end - rows.start, ..self.stepped };
        Self { stepped: self.stepped.intersection(band), ..self }
    }

    pub fn area(self) -> Area {
        self.stepped
    }

    /// The place of a neighbour, or `None` past a dead edge.
    pub fn beside(self, (x, y): Place, direction: usize) -> Option<Place> {
        let (x, y) = (x + OFFSETS[direction].0, y + OFFSETS[direction].1);
        match self.surface {
            Surface::Bounded { width, height, edges: Edges::Wrap } => {
                Some((x.rem_euclid((width + 63) / 64), y.rem_euclid((height + 63) / 64)))
            }
            _ => tile_area((x, y)).overlaps(self.stepped).then_some((x, y)),
        }
    }

    pub fn extent_of(self, place: Place) -> TileExtent {
        let used = |place| tile_area(place).intersection(cells_of(self.surface));
        let used_beside = |direction| used(self.beside(place, direction).unwrap_or(place));
        let stepped_rows = Area { x: self.stepped.y, width: self.stepped.height, ..self.stepped };
        TileExtent {
            rows: stepped_rows.column_mask(place.1 * 64),
            last_column: used(place).width as u8 - 1,
            last_row: used(place).height as u8 - 1,
            last_column_to_west: used_beside(WEST).width as u8 - 1,
            last_row_to_north: used_beside(NORTH).height as u8 - 1,
        }
    }
}

fn cells_of(surface: Surface) -> Area {
    surface.area().map_or(Area::EVERYWHERE, |area| Area { x: 0, y: 0, ..area })
}

pub fn tile_area((x, y): Place) -> Area {
    Area::new(x * 64, y * 64, 64, 64)
}

/// How many tiles lie between a place and the origin, along the further axis.
pub fn distance((x, y): Place) -> i64 {
    x.abs().max(y.abs())
}
