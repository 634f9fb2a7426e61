//! Works out the stale cells under a rule of the 3x3 square.

use fearless_simd::{Simd, dispatch};

use super::{
    StateTiles,
    tile::{RowChange, Tile},
};
use crate::life::{
    automaton::{LocalRule, Transition, square_at, with_transition},
    kernel::BEST_LEVEL,
    state_row::{differing_lanes, each, set_bits},
};

/// These costs are in units of the time that one word of Life takes to step.
const ROW_COST: u64 = 14;
const CELL_COST: u64 = 4;
/// A step that costs more than this is worth a second thread.
const MOST_WORK_ALONE: u64 = 400_000;

impl StateTiles {
    /// Lists the rows that change, puts every tile to sleep, and returns the work done.
    pub(super) fn find_local_changes(&mut self, rule: &LocalRule, changes: &mut Vec<RowChange>) -> u64 {
        let tiles = &self.tiles;
        let find = |awake: &[u32], changes: &mut Vec<RowChange>| with_transition!(rule, transition => dispatch!(*BEST_LEVEL, simd => find_with(simd, transition, tiles, awake, changes)));
        let work = if self.step_cost() > MOST_WORK_ALONE && rayon::current_num_threads() > 1 {
            let (first, second) = self.awake.split_at(self.awake.len() / 2);
            let mut more = Vec::with_capacity(changes.capacity() / 2);
            let (one, other) = rayon::join(|| find(first, changes), || find(second, &mut more));
            changes.append(&mut more);
            one + other
        } else {
            find(&self.awake, changes)
        };
        self.awake.drain(..).for_each(|index| self.tiles[index as usize].fall_asleep());
        work
    }
}

#[inline(always)]
fn find_with<S: Simd, T: Transition>(
    simd: S,
    transition: &T,
    tiles: &[Tile],
    awake: &[u32],
    changes: &mut Vec<RowChange>,
) -> u64 {
    let mut work = 0;
    for &index in awake {
        let tile = &tiles[index as usize];
        for y in set_bits(tile.stale_rows()) {
            let (rows, old) = (tile.rows_round(y), tile.row(y));
            let may_change = if transition.has_births() { u32::MAX } else { differing_lanes(simd, old, &[0; _]) };
            let stale = tile.stale_in(y, T::HAS_CORNERS) & may_change;
            work += ROW_COST + CELL_COST * u64::from(stale.count_ones().min(T::MOST_CELLS_ONE_BY_ONE));
            if stale.count_ones() > T::MOST_CELLS_ONE_BY_ONE {
                let mut row = transition.next_row(simd, rows);
                if tile.columns != u32::MAX {
                    row = each(|x| row[x] & tile.column_bytes[x] | old[x] & !tile.column_bytes[x]);
                }
                let changed = differing_lanes(simd, &row, old);
                changes.extend((changed != 0).then_some(RowChange { tile: index, y: y as u8, changed, row }));
            } else if stale != 0 {
                // The row is changed where it lies, because copying it just after single bytes were written is slow.
                let (change, mut changed) =
                    (changes.push_mut(RowChange { tile: index, y: y as u8, changed: 0, row: *old }), 0);
                for x in set_bits(stale) {
                    let state = transition.next(square_at(rows, x));
                    (change.row[x], changed) = (state, changed | u32::from(state != old[x]) << x);
                }
                change.changed = changed;
                changes.truncate(changes.len() - usize::from(changed == 0));
            }
        }
    }
    work
}
