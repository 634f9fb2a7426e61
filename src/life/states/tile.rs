//! One tile of states, and the masks that say which of its cells need working out.

use crate::life::{
    Area, Cell, StateRow,
    state_row::{beside_changes, nonzero_bits, set_bits, states_of_bits},
};

pub const SIDE: usize = 32;
pub const NO_TILE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Side {
    North,
    South,
    West,
    East,
}

impl Side {
    pub fn offset(self) -> Cell {
        Cell::from([[0, -1], [0, 1], [-1, 0], [1, 0]][self as usize]) * SIDE as i64
    }
}

/// New states for one row of a tile, with a bit for each that differs from the old.
#[derive(Clone)]
pub struct RowChange {
    pub tile: u32,
    pub y: u8,
    pub changed: u32,
    pub row: StateRow,
}

#[derive(Clone)]
pub struct Tile {
    /// The tile's own cells start at `[1][1]`, so a *padded* y is one more than the row's number.
    pub cells: [[u8; SIDE + 2]; SIDE + 2],
    /// A bit for each of `cells` that has changed since the tile was last stepped.
    changed: [u64; SIDE + 2],
    /// A bit for each row of `changed` that has any.
    changed_rows: u64,
    pub corner: Cell,
    /// The index of the tile on each [`Side`], once it has been looked up.
    pub beside: [u32; 4],
    /// The columns that are on the surface.
    pub columns: u32,
    /// All ones for each of those columns.
    pub column_bytes: StateRow,
    /// The rows that are on the surface, and then the columns and rows that are its first or last.
    rows: u32,
    edge_columns: u32,
    edge_rows: u32,
}

impl Tile {
    pub fn new(corner: Cell, surface: Area) -> Self {
        let turned = Area::new(surface.y, surface.x, surface.height, surface.width);
        let masks = |area: Area, start: i64| {
            let inner = Area { x: area.x + 1, width: area.width - 2, ..area };
            (area.column_mask(start) as u32, (area.column_mask(start) & !inner.column_mask(start)) as u32)
        };
        let ((columns, edge_columns), (rows, edge_rows)) = (masks(surface, corner.x), masks(turned, corner.y));
        let column_bytes = states_of_bits(columns).map(u8::wrapping_neg);
        let (cells, changed, beside) = ([[0; _]; _], [0; _], [NO_TILE; 4]);
        Self { cells, changed, changed_rows: 0, corner, beside, columns, column_bytes, rows, edge_columns, edge_rows }
    }

    pub fn area(&self) -> Area {
        Area::new(self.corner.x, self.corner.y, SIDE as i64, SIDE as i64)
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &StateRow {
        self.cells[y % SIDE + 1][1..].first_chunk().expect("a padded row is longer")
    }

    /// Row y with the rows above and below it, all padded.
    #[inline(always)]
    pub fn rows_round(&self, y: usize) -> &[[u8; SIDE + 2]; 3] {
        self.cells[y % SIDE..].first_chunk().expect("there are two more padded rows")
    }

    /// The cells of a row that lie on an edge of the surface.
    #[inline(always)]
    pub fn on_edge(&self, y: usize) -> u32 {
        if self.edge_rows >> y & 1 == 1 { self.columns } else { self.edge_columns }
    }

    pub fn rows_on_surface(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.rows)
    }

    pub fn count(&self, bits: u8) -> u64 {
        let in_row = |y: usize| (nonzero_bits(&self.row(y).map(|state| state & bits)) & self.columns).count_ones();
        self.rows_on_surface().map(in_row).sum::<u32>().into()
    }

    /// Whether even the cells round the tile are empty.
    pub fn is_blank(&self) -> bool {
        self.cells.as_flattened().iter().fold(0, |all, state| all | state) == 0
    }

    #[inline(always)]
    pub fn is_awake(&self) -> bool {
        self.changed_rows != 0
    }

    #[inline(always)]
    pub fn stale_rows(&self) -> u32 {
        (self.changed_rows | self.changed_rows >> 1 | self.changed_rows >> 2) as u32 & self.rows
    }

    /// The columns are padded too.
    #[inline(always)]
    pub fn note_change(&mut self, padded_y: usize, columns: u64) {
        self.changed_rows |= 1 << padded_y;
        self.changed[padded_y] |= columns;
    }

    pub fn make_all_stale(&mut self) {
        (self.changed, self.changed_rows) = ([u64::MAX; _], u64::MAX);
    }

    #[inline(always)]
    pub fn stale_in(&self, y: usize, has_corners: bool) -> u32 {
        let rows = self.changed[y % SIDE..].first_chunk().expect("there are two more padded rows");
        (beside_changes(*rows, has_corners) >> 1) as u32 & self.columns
    }

    #[inline(always)]
    pub fn fall_asleep(&mut self) {
        (self.changed, self.changed_rows) = ([0; _], 0);
    }
}
