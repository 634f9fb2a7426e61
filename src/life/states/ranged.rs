//! Works out the cells within range of a change under a Larger than Life rule, a rectangle at a time.

use fearless_simd::{Simd, dispatch};
use rayon::prelude::*;

use super::{
    StateTiles, corners_in,
    counting::{self, LANES},
    tile::{RowChange, SIDE},
};
use crate::life::{
    Area, Cell, StateRow,
    automaton::Ranged,
    kernel::BEST_LEVEL,
    state_row::{differing_lanes, each, set_bits},
};

/// The changes within a block of the plane make one rectangle. A block is at least this wide, and four times the range.
const SMALLEST_BLOCK: u64 = 64;
/// A step of more cells than this is worth a second thread.
const MOST_CELLS_ALONE: u64 = 400_000;
/// The most cells that are worked out before their changes are listed, which bounds the memory that a step takes.
const MOST_CELLS_AT_ONCE: u64 = 16 << 20;
/// Starting on a rectangle takes as long as this many cells do.
const CELLS_A_START: u64 = 1000;

/// The states of a rectangle's rows, each `stride` long. A tile's row may be read or written anywhere that touches it.
struct Rectangle {
    area: Area,
    stride: usize,
    bytes: Vec<u8>,
}

impl Rectangle {
    fn new(area: Area, stride: usize) -> Self {
        Self { area, stride, bytes: vec![0; (area.height as usize + 1) * stride + 3 * SIDE] }
    }

    fn rows(&mut self) -> &mut [u8] {
        &mut self.bytes[SIDE..]
    }

    #[inline(always)]
    fn from(&mut self, Cell { x, y }: Cell) -> &mut StateRow {
        let start = (y - self.area.y) * self.stride as i64 + x - self.area.x + SIDE as i64;
        self.bytes[start as usize..].first_chunk_mut().expect("there are spare bytes at both ends")
    }
}

impl StateTiles {
    /// Lists the rows that change, puts every tile to sleep, and returns the work done.
    pub(super) fn find_ranged_changes(&mut self, rule: &Ranged, changes: &mut Vec<RowChange>) -> u64 {
        let block = (4 * rule.range() as u64).next_power_of_two().max(SMALLEST_BLOCK);
        let mut areas = self.take_areas_in_range(rule.range(), block as i64);
        let cost = |area: &Area| area.grown(rule.range()).size().saturating_add(CELLS_A_START);
        let work: u64 = areas.iter().map(cost).sum();
        let whole = areas.iter().copied().reduce(Area::union);
        if let Some(whole) = whole.filter(|whole| cost(whole) <= work.min(MOST_CELLS_AT_ONCE)) {
            // Halves that meet between two rows of tiles share no row of one.
            let upper = Area { height: (whole.centre().y & -(SIDE as i64)) - whole.y, ..whole };
            let lower = Area { y: upper.rows().end, height: whole.height - upper.height, ..whole };
            areas = if work > MOST_CELLS_ALONE && upper.height > 0 { vec![upper, lower] } else { vec![whole] };
        }
        for areas in areas.chunks((MOST_CELLS_AT_ONCE / block.pow(2)).max(2) as usize) {
            let next = |&area: &Area| dispatch!(*BEST_LEVEL, _ => self.next_in(rule, area));
            let results: Vec<Rectangle> = match work > MOST_CELLS_ALONE {
                true => areas.par_iter().map(next).collect(),
                false => areas.iter().map(next).collect(),
            };
            results.into_iter().for_each(|next| dispatch!(*BEST_LEVEL, simd => self.list_changes(simd, next, changes)));
        }
        work
    }

    /// Returns rectangles that cover every cell in range of a change. No two share a tile.
    fn take_areas_in_range(&mut self, range: i64, block: i64) -> Vec<Area> {
        let mut pieces: Vec<Area> = Vec::new();
        for &index in &self.awake {
            let tile = &mut self.tiles[index as usize];
            let rows = tile.stale_rows();
            let columns = set_bits(rows).fold(0, |columns, y| columns | tile.stale_in(y, true));
            tile.fall_asleep();
            if columns == 0 {
                continue;
            }
            let first = Cell::new(columns.trailing_zeros().into(), rows.trailing_zeros().into());
            let stale = Area::spanning(
                tile.corner + first,
                tile.corner + Cell::new(columns.ilog2().into(), rows.ilog2().into()),
            );
            // The stale cells already reach one cell past the change, except over an edge.
            let reach = range - i64::from(self.surface.extent().encloses(stale.grown(1)));
            self.each_part_on_surface(stale.grown(reach), |part, _| {
                let blocks = |start: i64, end: i64| (start & -block..end).step_by(block as usize);
                for y in blocks(part.y, part.rows().end) {
                    pieces.extend(
                        blocks(part.x, part.columns().end).map(|x| part.intersection(Area::new(x, y, block, block))),
                    );
                }
            });
        }
        self.awake.clear();
        let block_of = |piece: &Area| (piece.y & -block, piece.x & -block);
        pieces.sort_unstable_by_key(block_of);
        pieces.dedup_by(|later, kept| {
            let is_same_block = block_of(later) == block_of(kept);
            *kept = if is_same_block { kept.union(*later) } else { *kept };
            is_same_block
        });
        pieces
    }

    /// Cuts an area at the edges. Each part is on the surface, and comes with the shift that takes it back to the area.
    #[inline(always)]
    fn each_part_on_surface(&self, area: Area, mut take: impl FnMut(Area, Cell)) {
        let grid = self.surface.extent();
        if self.surface.torus().is_none() || grid.encloses(area) {
            return take(area.intersection(grid), Cell::default());
        }
        let laps = |start: i64, length: i64, side: i64| start.div_euclid(side)..=(start + length - 1).div_euclid(side);
        for down in laps(area.y - grid.y, area.height, grid.height) {
            for across in laps(area.x - grid.x, area.width, grid.width) {
                let shift = Cell::new(across * grid.width, down * grid.height);
                take(area.shifted(-shift.x, -shift.y).intersection(grid), shift);
            }
        }
    }

    #[inline(always)]
    fn next_in(&self, rule: &Ranged, area: Area) -> Rectangle {
        let wider = area.grown(rule.range());
        let mut now = Rectangle::new(wider, (wider.width as usize).next_multiple_of(LANES));
        self.each_part_on_surface(
            wider,
            #[inline(always)]
            |part, shift| {
                for tile in corners_in(part).filter_map(|corner| self.tile_with(corner)) {
                    let piece = tile.area().intersection(part);
                    let mask = byte_mask(piece, tile.corner);
                    for y in piece.rows() {
                        let (row, copy) =
                            (tile.row((y - tile.corner.y) as usize), now.from(Cell { y, ..tile.corner } + shift));
                        let old = *copy;
                        *copy = each(|x| old[x] | row[x] & mask[x]);
                    }
                }
            },
        );
        let (stride, mut next) = (now.stride, Rectangle::new(area, now.stride));
        counting::step(rule, now.rows(), stride, &mut next.rows()[..area.height as usize * stride]);
        next
    }

    #[inline(always)]
    fn list_changes(&mut self, simd: impl Simd, mut next: Rectangle, changes: &mut Vec<RowChange>) {
        for corner in corners_in(next.area) {
            let piece = Area::new(corner.x, corner.y, SIDE as i64, SIDE as i64).intersection(next.area);
            let (mask, mut tile) = (byte_mask(piece, corner), self.index.get(&corner).copied());
            for y in piece.rows() {
                let old = tile.map_or([0; SIDE], |tile| *self.tiles[tile as usize].row((y - corner.y) as usize));
                let new = *next.from(Cell { y, ..corner });
                let row = each(|x| new[x] & mask[x] | old[x] & !mask[x]);
                let changed = differing_lanes(simd, &row, &old);
                if changed != 0 {
                    let tile = *tile.get_or_insert_with(|| self.tile_at(corner));
                    changes.push(RowChange { tile, y: (y - corner.y) as u8, changed, row });
                }
            }
        }
    }
}

/// All ones for each of a tile's columns that is in a piece of it.
#[inline(always)]
fn byte_mask(piece: Area, corner: Cell) -> StateRow {
    let (first, width) = ((piece.x - corner.x) as u8, piece.width as u8);
    each(|x| if (x as u8).wrapping_sub(first) < width { u8::MAX } else { 0 })
}
