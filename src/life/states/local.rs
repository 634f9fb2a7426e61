//! Works out the stale cells under a rule of the 3x3 square.

use fearless_simd::dispatch;

use super::{StateTiles, tile::RowChange};
use crate::life::{
    automaton::{LocalRule, Transition, square_at, with_transition},
    kernel::BEST_LEVEL,
    state_row::{differing_bits, set_bits},
};

/// These costs are in units of the time that one word of Life takes to step.
const ROW_COST: u64 = 12;
const CELL_COST: u64 = 3;

impl StateTiles {
    /// Lists the rows that change, puts every tile to sleep, and returns the work done.
    pub(super) fn find_local_changes(&mut self, rule: &LocalRule, changes: &mut Vec<RowChange>) -> u64 {
        with_transition!(rule, transition => dispatch!(*BEST_LEVEL, _ => self.find_with(transition, changes)))
    }

    #[inline(always)]
    fn find_with<T: Transition>(&mut self, transition: &T, changes: &mut Vec<RowChange>) -> u64 {
        let mut work = 0;
        for index in self.awake.drain(..) {
            let tile = &mut self.tiles[index as usize];
            for y in set_bits(tile.fall_asleep()) {
                let stale = tile.take_stale(y);
                let (rows, old) = (tile.rows_round(y), tile.row(y));
                work += ROW_COST + CELL_COST * u64::from(stale.count_ones().min(T::MOST_CELLS_ONE_BY_ONE));
                let (mut row, mut changed) = (*old, 0);
                if stale.count_ones() > T::MOST_CELLS_ONE_BY_ONE {
                    row = transition.next_row(rows);
                    set_bits(!tile.columns).for_each(|x| row[x] = old[x]);
                    changed = differing_bits(&row, old);
                } else {
                    for x in set_bits(stale) {
                        row[x] = transition.next(square_at(rows, x));
                        changed |= u32::from(row[x] != old[x]) << x;
                    }
                }
                if changed != 0 {
                    changes.push(RowChange { tile: index, y: y as u8, changed, row });
                }
            }
        }
        work
    }
}
