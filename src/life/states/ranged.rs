//! Works out the cells within range of a change under a Larger than Life rule, a rectangle at a time.

use fearless_simd::dispatch;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    StateTiles, corners_in,
    tile::{RowChange, SIDE},
};
use crate::life::{
    Area, Cell,
    automaton::Ranged,
    kernel::BEST_LEVEL,
    state_row::{differing_bits, set_bits},
};

/// Each rectangle lies within a block of the plane. A block is at least this wide, and four times the range.
const SMALLEST_BLOCK: u64 = 128;
/// A step of more cells than this is worth a second thread.
const MOST_CELLS_ALONE: u64 = 60_000;
/// The most cells that are worked out before their changes are listed, which bounds the memory that a step takes.
const MOST_CELLS_AT_ONCE: u64 = 16 << 20;

impl StateTiles {
    /// Lists the rows that change, puts every tile to sleep, and returns the work done.
    pub(super) fn find_ranged_changes(&mut self, rule: &Ranged, changes: &mut Vec<RowChange>) -> u64 {
        let block = (4 * rule.range() as u64).next_power_of_two().max(SMALLEST_BLOCK);
        let areas = self.take_areas_in_range(rule.range(), block as i64);
        let work: u64 = areas.iter().map(|area| area.grown(rule.range()).size()).sum();
        for areas in areas.chunks((MOST_CELLS_AT_ONCE / block.pow(2)) as usize) {
            let next = |&area: &Area| {
                let cells = self.gather(area.grown(rule.range()));
                dispatch!(*BEST_LEVEL, _ => step_area(rule, &cells, area.width as usize))
            };
            let results: Vec<Vec<u8>> = if work > MOST_CELLS_ALONE {
                areas.par_iter().map(next).collect()
            } else {
                areas.iter().map(next).collect()
            };
            areas.iter().zip(results).for_each(|(&area, next)| self.list_changes(area, &next, changes));
        }
        work
    }

    /// Returns rectangles that cover every cell in range of a change. No two share a tile.
    fn take_areas_in_range(&mut self, range: i64, block: i64) -> Vec<Area> {
        let mut by_block: FxHashMap<Cell, Area> = FxHashMap::default();
        for index in std::mem::take(&mut self.awake) {
            let tile = &mut self.tiles[index as usize];
            let rows = tile.fall_asleep();
            let columns = set_bits(rows).fold(0, |columns, y| columns | tile.take_stale(y));
            if columns == 0 {
                continue;
            }
            let first = Cell::new(columns.trailing_zeros().into(), rows.trailing_zeros().into());
            let stale = Area::spanning(
                tile.corner + first,
                tile.corner + Cell::new(columns.ilog2().into(), rows.ilog2().into()),
            );
            // The stale cells already reach one cell past the change.
            for (part, _) in self.parts_on_surface(stale.grown(range - 1)) {
                let blocks = |start: i64, end: i64| (start & -block..end).step_by(block as usize);
                for y in blocks(part.y, part.rows().end) {
                    for x in blocks(part.x, part.columns().end) {
                        let piece = part.intersection(Area::new(x, y, block, block));
                        by_block.entry(Cell::new(x, y)).and_modify(|area| *area = area.union(piece)).or_insert(piece);
                    }
                }
            }
        }
        by_block.into_values().collect()
    }

    /// Cuts an area at the edges. Each part is on the surface, and comes with the shift that takes it back to the area.
    fn parts_on_surface(&self, area: Area) -> impl Iterator<Item = (Area, Cell)> + use<> {
        let (grid, is_torus) = (self.surface.extent(), self.surface.torus().is_some());
        let laps = move |start: i64, length: i64, side: i64| match is_torus {
            true => start.div_euclid(side)..=(start + length - 1).div_euclid(side),
            false => 0..=0,
        };
        let row = move |y: i64| {
            laps(area.x - grid.x, area.width, grid.width).map(move |x| Cell::new(x * grid.width, y * grid.height))
        };
        let shifts = laps(area.y - grid.y, area.height, grid.height).flat_map(row);
        shifts
            .map(move |shift| (area.shifted(-shift.x, -shift.y).intersection(grid), shift))
            .filter(|(part, _)| !part.is_empty())
    }

    /// Copies the states of an area, in reading order.
    fn gather(&self, area: Area) -> Vec<u8> {
        let mut cells = vec![0; area.size() as usize];
        for (part, shift) in self.parts_on_surface(area) {
            for tile in self.tiles_in(part) {
                let piece = tile.area().intersection(part);
                let (from, width) = ((piece.x - tile.corner.x) as usize, piece.width as usize);
                for y in piece.rows() {
                    let to = ((y + shift.y - area.y) * area.width + piece.x + shift.x - area.x) as usize;
                    cells[to..to + width].copy_from_slice(&tile.row((y - tile.corner.y) as usize)[from..from + width]);
                }
            }
        }
        cells
    }

    fn list_changes(&mut self, area: Area, next: &[u8], changes: &mut Vec<RowChange>) {
        for corner in corners_in(area) {
            let piece = Area::new(corner.x, corner.y, SIDE as i64, SIDE as i64).intersection(area);
            let (to, width) = ((piece.x - corner.x) as usize, piece.width as usize);
            let mut tile = self.index.get(&corner).copied();
            for y in piece.rows() {
                let from = ((y - area.y) * area.width + piece.x - area.x) as usize;
                let old = tile.map_or([0; SIDE], |tile| *self.tiles[tile as usize].row((y - corner.y) as usize));
                let mut row = old;
                row[to..to + width].copy_from_slice(&next[from..from + width]);
                if row != old {
                    let tile = *tile.get_or_insert_with(|| self.tile_at(corner));
                    let changed = differing_bits(&row, &old);
                    changes.push(RowChange { tile, y: (y - corner.y) as u8, changed, row });
                }
            }
        }
    }
}

/// Steps the cells that lie at least the rule's range from the sides of `cells`. Each row of those is `width` long.
#[inline(always)]
fn step_area(rule: &Ranged, cells: &[u8], width: usize) -> Vec<u8> {
    let range = rule.range() as usize;
    let stride = width + 2 * range;
    let row = |y: usize| &cells[y * stride..][..stride];
    let mut next = vec![0; (cells.len() / stride - 2 * range) * width];
    let mut counts = vec![0_u32; width];
    if rule.half_widths()[0] == range {
        // In a square, each column's count changes by the cell that enters it and the one that leaves.
        let (mut columns, mut sums) = (vec![0_u16; stride], vec![0_u32; stride + 1]);
        for y in 0..2 * range {
            add_live(&mut columns, row(y), 1);
        }
        for (y, next) in next.chunks_exact_mut(width).enumerate() {
            add_live(&mut columns, row(y + 2 * range), 1);
            let mut sum = 0;
            for (total, &column) in sums[1..].iter_mut().zip(&columns) {
                sum += u32::from(column);
                *total = sum;
            }
            for ((count, after), before) in counts.iter_mut().zip(&sums[2 * range + 1..]).zip(&sums) {
                *count = after - before;
            }
            rule.next_row(&row(y + range)[range..], &counts, next);
            add_live(&mut columns, row(y), u16::MAX);
        }
    } else {
        // Any other shape is a stack of stretches, each of which is the difference of two running sums.
        let mut sums = vec![0_u16; cells.len() / stride * (stride + 1)];
        for (sums, cells) in sums.chunks_exact_mut(stride + 1).zip(cells.chunks_exact(stride)) {
            let mut sum = 0;
            for (total, &state) in sums[1..].iter_mut().zip(cells) {
                sum += u16::from(state == 1);
                *total = sum;
            }
        }
        for (y, next) in next.chunks_exact_mut(width).enumerate() {
            counts.fill(0);
            for (sums, half) in sums[y * (stride + 1)..].chunks_exact(stride + 1).zip(rule.half_widths()) {
                for ((count, after), before) in
                    counts.iter_mut().zip(&sums[range + half + 1..]).zip(&sums[range - half..])
                {
                    *count += u32::from(after - before);
                }
            }
            rule.next_row(&row(y + range)[range..], &counts, next);
        }
    }
    next
}

#[inline(always)]
fn add_live(columns: &mut [u16], row: &[u8], each: u16) {
    for (column, &state) in columns.iter_mut().zip(row) {
        *column = column.wrapping_add(if state == 1 { each } else { 0 });
    }
}
