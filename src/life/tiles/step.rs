//! One generation: computes the rows that are awake, and wakes those that their changes can reach.

use fearless_simd::{Level, Simd, dispatch, i64x4, prelude::*, u64x4};

use super::{
    MAX_TILES, MISSING, SIDE, STRIDE, Tile, Tiles,
    awake::TileUpdate,
    bounds::{EAST, NORTH, REACH, SOUTH, TileExtent, WEST, distance},
    strips, strips_mut,
};
use crate::life::{
    PlaneFull,
    kernel::{BEST_LEVEL, BitRule, LANES, Logic, Strips, with_logic},
};

/// The number of generations between searches for empty tiles.
const SWEEP_INTERVAL: u32 = 32;

impl Tiles {
    /// Computes the next generation, or leaves the cells as they are if a limit has been reached.
    pub fn step(&mut self, rule: impl Into<BitRule>) -> Result<(), PlaneFull> {
        self.step_on(*BEST_LEVEL, rule)
    }

    pub(super) fn step_on(&mut self, level: Level, rule: impl Into<BitRule>) -> Result<(), PlaneFull> {
        let rule = rule.into();
        if rule.is_alternating() && self.rule.following() == rule {
            // A row sleeps if it is as it was two generations ago, when the rule was this one too.
            (self.rule, self.circuit) = (rule, rule.into());
        } else if self.rule != rule || rule.is_alternating() {
            (self.rule, self.circuit, self.full_steps_due) = (rule, rule.into(), 2);
            self.edited = self.slots.values().copied().collect();
        }
        if self.full_steps_due > 0 {
            self.wake_edited_tiles()?;
        }
        self.check_limits()?;
        self.step_awake_rows(level);
        if self.full_steps_due > 0 {
            self.full_steps_due -= 1;
            // That step computed every edited tile, which says nothing about the cost of the next.
            self.updates.retain(|update| update.rows != 0);
            if self.full_steps_due == 0 {
                self.edited.drain(..).for_each(|slot| self.tiles[slot].is_edited = false);
            }
        }
        Ok(())
    }

    pub(super) fn step_awake_rows(&mut self, level: Level) {
        self.awake.drain_into(&mut self.updates);
        let (tiles, source, target) = (&self.tiles, strips(&self.current), strips_mut(&mut self.previous));
        let updates = &mut self.updates;
        with_logic!(&self.circuit, logic => dispatch!(level, simd => compute(simd, logic, tiles, source, target, updates)));
        std::mem::swap(&mut self.current, &mut self.previous);
        let updates = std::mem::take(&mut self.updates);
        self.wake_around(&updates);
        self.updates = updates;

        self.steps_since_sweep += 1;
        if self.steps_since_sweep >= SWEEP_INTERVAL && self.full_steps_due == 0 {
            self.free_empty_tiles();
        }
    }

    /// Wakes whatever each tile's changes can reach, and copies its end rows into its neighbours' ghost rows.
    fn wake_around(&mut self, mut updates: &[TileUpdate]) {
        while let Some(index) = self.wake_until_a_tile_is_missing(updates) {
            self.create_neighbours(updates[index]);
            updates = &updates[index + 1..];
        }
    }

    /// Which edges changed cannot be predicted, so if any did, every neighbour is woken, if only for no rows.
    #[inline(always)]
    fn wake_until_a_tile_is_missing(&mut self, updates: &[TileUpdate]) -> Option<usize> {
        let (tiles, strips) = (&self.tiles[..], strips_mut(&mut self.current));
        for (index, &update) in updates.iter().enumerate() {
            let tile = &tiles[update.slot];
            self.awake.add(update.slot, near(update.rows));
            if update.west | update.east | update.rows & 1 | update.rows >> tile.extent.last_row == 0 {
                continue;
            }
            self.awake.add_around(update.slot, &tile.neighbours, reached(update, tile.extent));
            if self.awake.has(MISSING) {
                return Some(index);
            }
            share_end_rows(strips, update.slot, tile);
        }
        None
    }

    /// Makes the missing tiles that a change has reached, and wakes them instead of the tile in slot 0.
    #[cold]
    fn create_neighbours(&mut self, update: TileUpdate) {
        self.awake.clear(MISSING);
        let Tile { place, extent, neighbours, .. } = self.tiles[update.slot];
        for (direction, rows) in reached(update, extent).into_iter().enumerate() {
            if rows != 0
                && neighbours[direction] as usize == MISSING
                && let Some(place) = self.bounds.beside(place, direction)
            {
                let slot = self.slot_at(place);
                self.awake.add(slot, rows);
            }
        }
        share_end_rows(strips_mut(&mut self.current), update.slot, &self.tiles[update.slot]);
    }

    fn wake_edited_tiles(&mut self) -> Result<(), PlaneFull> {
        for index in 0..self.edited.len() {
            let slot = self.edited[index];
            let Tile { neighbours, extent, .. } = self.tiles[slot];
            // Any cell may have been erased, so all the edges round the tile are woken.
            let all = TileUpdate { slot, rows: extent.rows, west: extent.rows, east: extent.rows };
            self.awake.watch(slot);
            self.awake.add(slot, u64::MAX);
            self.awake.add_around(slot, &neighbours, reached(all, extent));
            // Only live cells can need a new tile beside them.
            let mut alive = TileUpdate { slot, ..TileUpdate::default() };
            for (y, &row) in self.rows(slot).iter().enumerate().filter(|&(_, &row)| row != 0) {
                alive.rows |= 1 << y;
                alive.west |= (row & 1) << y;
                alive.east |= (row >> extent.last_column) << y;
            }
            self.create_neighbours(alive);
            self.check_limits()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn check_limits(&self) -> Result<(), PlaneFull> {
        let is_out_of_reach =
            |(&place, &slot): (_, &usize)| distance(place) > REACH && self.rows(slot).iter().any(|&row| row != 0);
        if self.farthest > REACH && self.slots.iter().any(is_out_of_reach) {
            return Err(PlaneFull::Distance);
        }
        if self.slots.len() > MAX_TILES { Err(PlaneFull::Memory) } else { Ok(()) }
    }

    /// Frees the tiles that were watched lately and are now asleep and blank in both pools, ghost rows included.
    fn free_empty_tiles(&mut self) {
        self.steps_since_sweep = 0;
        for slot in self.awake.unwatch_sleepers() {
            let is_blank = |pool| strips(pool)[slot].iter().all(|&row| row == 0);
            if is_blank(&self.current) && is_blank(&self.previous) {
                self.free(slot);
            }
        }
    }
}

#[inline(always)]
fn near(rows: u64) -> u64 {
    rows | rows << 1 | rows >> 1
}

/// The rows that a tile's changes wake in each neighbour. Bit 63 stands for a tile's last row, however short it is.
#[inline(always)]
fn reached(TileUpdate { rows, west, east, .. }: TileUpdate, extent: TileExtent) -> [u64; 8] {
    let last = extent.last_row;
    [west << 63, rows << 63, east << 63, near(west), near(east), west >> last, rows >> last, east >> last]
}

#[inline(always)]
fn share_end_rows(strips: &mut [[u64; STRIDE]], slot: usize, Tile { neighbours, extent, .. }: &Tile) {
    let (first, last) = (strips[slot][1], strips[slot][usize::from(extent.last_row) % SIDE + 1]);
    strips[neighbours[NORTH] as usize][usize::from(extent.last_row_to_north) % SIDE + 2] = first;
    strips[neighbours[SOUTH] as usize][0] = last;
    // Past a dead edge the neighbour is missing for good, though the row beside it is not blank.
    (strips[MISSING][usize::from(extent.last_row_to_north) % SIDE + 2], strips[MISSING][0]) = (0, 0);
}

#[inline(always)]
fn compute<S: Simd>(
    simd: S,
    logic: &impl Logic,
    tiles: &[Tile],
    source: &[[u64; STRIDE]],
    target: &mut [[u64; STRIDE]],
    updates: &mut [TileUpdate],
) {
    for update in updates {
        let Tile { neighbours, extent, .. } = &tiles[update.slot];
        let strips = Strips {
            west: &source[neighbours[WEST] as usize],
            middle: &source[update.slot],
            east: &source[neighbours[EAST] as usize],
            west_end: extent.last_column_to_west.into(),
            middle_end: extent.last_column.into(),
        };
        let out = &mut target[update.slot];
        if extent.last_column & extent.last_row & extent.last_column_to_west == 63 {
            update.rows &= extent.rows;
            compute_rows(simd, logic, Strips { west_end: 63, middle_end: 63, ..strips }, out, update);
        } else {
            // A vector may reach past a short tile's last row, into its ghost row.
            let below = usize::from(extent.last_row) + 2..usize::from(extent.last_row) + 1 + LANES;
            let kept: [u64; LANES - 1] = std::array::from_fn(|row| out[below.start + row]);
            update.rows = (update.rows | update.rows >> 63 << extent.last_row) & extent.rows;
            compute_rows(simd, logic, strips, out, update);
            out[below].copy_from_slice(&kept);
            for changes in [&mut update.rows, &mut update.west, &mut update.east] {
                *changes &= extent.rows;
            }
        }
    }
}

#[inline(always)]
fn compute_rows<S: Simd>(
    simd: S,
    logic: &impl Logic,
    strips: Strips,
    out: &mut [u64; STRIDE],
    update: &mut TileUpdate,
) {
    const VECTOR: u64 = (1 << LANES) - 1;
    let (mut awake, unused_columns) = (update.rows, 63 - strips.middle_end);
    let (mut rows, mut west, mut east) = (0, 0, 0);
    while awake != 0 {
        let row = (awake | 1 << (SIDE - LANES)).trailing_zeros() as usize;
        awake &= !(VECTOR << row);
        let next = strips.step_vector::<S, u64x4<S>>(simd, logic, row) & (u64::MAX >> unused_columns);
        let place = &mut out[row + 1..][..LANES];
        let changes = next ^ u64x4::from_slice(simd, place);
        next.store_slice(place);
        rows |= (changes.simd_eq(0).to_bitmask() ^ VECTOR) << row;
        west |= top_bits(changes << 63) << row;
        east |= top_bits(changes << unused_columns) << row;
    }
    (update.rows, update.west, update.east) = (rows, west, east);
}

/// Gathers bit 63 of each lane.
#[inline(always)]
fn top_bits<S: Simd>(rows: u64x4<S>) -> u64 {
    rows.bitcast::<i64x4<S>>().simd_lt(0).to_bitmask()
}
