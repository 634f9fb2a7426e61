//! One more level of HashLife inside a tile, for the rules that are slow to step.
//!
//! Under Life, stepping a tile takes about as long as looking up its thirteen squares of 32x32 would. Under a rule in
//! Hensel notation it takes ten times as long.

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x8, u64x4};
use rustc_hash::FxHashMap;

use super::leaf::{self, Leaf};
use crate::life::{
    kernel::Logic,
    tree::{LEAF_SIDE, LeafRows},
};

/// The middle 16x16 cells of a square.
type Middle = [u16; HALF];
const HALF: usize = LEAF_SIDE / 2;
/// A square alone decides its middle for this many generations.
const MOST_GENERATIONS: u32 = 8;
/// This many results fill a table of under 3 MB. After that it starts again.
const MOST_REMEMBERED: usize = 14_000;

/// What one thread remembers: each square's middle after some generations.
#[derive(Default)]
pub struct SmallSquares(FxHashMap<(LeafRows, u32), Middle>);

impl SmallSquares {
    /// The middle of a tile after at most 16 generations.
    pub fn future(&mut self, level: Level, logic: &impl Logic, tile: &[Leaf; 4], generations: u32) -> Leaf {
        let [nw, ne, sw, se] = tile.each_ref().map(leaf::unpacked);
        let side_by_side = |west: u32, east: u32| u64::from(west) | u64::from(east) << 32;
        let mut rows = [0; 2 * LEAF_SIDE];
        for y in 0..LEAF_SIDE {
            (rows[y], rows[y + LEAF_SIDE]) = (side_by_side(nw[y], ne[y]), side_by_side(sw[y], se[y]));
        }
        let first = generations.saturating_sub(MOST_GENERATIONS);
        // This is the middle 48x48, after as many generations as leave the most that a square can do.
        let mut inner = [0; 3 * HALF];
        if first == 0 {
            inner = from_fn(|y| rows[y + HALF / 2] >> (HALF / 2));
        } else {
            self.advance(level, logic, &rows, &mut inner, first);
        }
        let mut middle = [0; LEAF_SIDE];
        self.advance(level, logic, &inner, &mut middle, generations - first);
        leaf::packed(&from_fn(|y| middle[y] as u32))
    }

    /// Fills a blank block with the future of one that is 16 cells wider and taller.
    fn advance(&mut self, level: Level, logic: &impl Logic, rows: &[u64], out: &mut [u64], generations: u32) {
        for y in (0..out.len()).step_by(HALF) {
            for x in (0..out.len()).step_by(HALF) {
                let mut square = [0; LEAF_SIDE];
                square.iter_mut().zip(&rows[y..y + LEAF_SIDE]).for_each(|(cut, row)| *cut = (row >> x) as u32);
                if square.iter().fold(0, |all, row| all | row) == 0 {
                    continue;
                } else if self.0.len() == MOST_REMEMBERED {
                    self.0.clear();
                }
                let work_out = || dispatch!(level, simd => run(simd, logic, &square, generations));
                let middle = self.0.entry((square, generations)).or_insert_with(work_out);
                out[y..y + HALF].iter_mut().zip(middle).for_each(|(row, cells)| *row |= u64::from(*cells) << x);
            }
        }
    }
}

/// Vector k holds every fourth row from row k. Two rows share a word, and spoil only each other's edges.
#[inline(always)]
fn run<S: Simd>(simd: S, logic: &impl Logic, square: &LeafRows, generations: u32) -> Middle {
    let mut rows = [u64x4::splat(simd, 0); 4];
    for (k, vector) in rows.iter_mut().enumerate() {
        *vector = u32x8::from_fn(simd, |lane| square[4 * lane + k]).bitcast();
    }
    for _ in 0..generations {
        let above_first = rows[3].bitcast::<u32x8<S>>().rotate_elements_right::<1>();
        let below_last = rows[0].bitcast::<u32x8<S>>().rotate_elements_left::<1>();
        leaf::step(logic, above_first.bitcast(), &mut rows, below_last.bitcast());
    }
    from_fn(|y| (rows[y % 4].bitcast::<u32x8<S>>()[y / 4 + 2] >> (HALF / 2)) as u16)
}
