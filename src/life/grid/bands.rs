//! Many generations at once, on every core.
//!
//! Each core steps its own copy of a band of rows, with a *halo* of the rows above and below. A generation spoils one
//! more row of the halo, so the cores need to exchange rows only when it is used up.

use std::ops::Range;

use rayon::prelude::*;

use super::{Edges, Grid, StepOptions, words_mut};
use crate::life::kernel::{BitRule, Circuit};

/// The halo's height in rows, which is also the number of generations between exchanges.
const HALO: i64 = 16;
/// A smaller band spends too much on its halo or on exchanging rows.
const MIN_ROWS: i64 = 8 * HALO;
const MIN_WORDS: usize = 4000;

struct Band {
    cells: Grid,
    /// The rows of the whole grid that this band computes. `top` is the row where its copy starts, halo included.
    own: Range<i64>,
    top: i64,
}

impl Grid {
    /// The rule must be the same in every generation.
    pub fn advance(&mut self, rule: BitRule, generations: u64) {
        let most_bands = ((self.height / MIN_ROWS) as usize).min(self.word_count() / MIN_WORDS);
        if most_bands > 1 && generations >= HALO as u64 && rayon::current_num_threads() > 1 {
            self.advance_in_bands(rule, generations, most_bands.min(rayon::current_num_threads()) as i64);
        } else {
            (0..generations).for_each(|_| self.step(rule));
        }
    }

    fn advance_in_bands(&mut self, rule: BitRule, generations: u64, count: i64) {
        let (circuit, border) = (Circuit::from(rule), |band| self.height * band / count);
        let mut bands: Vec<_> = (0..count).map(|band| Band::new(self, border(band)..border(band + 1))).collect();
        let mut left = generations;
        // Inside a scope, the other threads stay awake from one exchange to the next.
        rayon::scope(|_| {
            while left > 0 {
                let stretch = left.min(HALO as u64);
                bands.par_iter_mut().for_each(|band| {
                    band.copy_in(self, band.top..band.own.start);
                    band.copy_in(self, band.own.end..band.top + band.cells.height);
                    (0..stretch).for_each(|_| band.cells.step_on(StepOptions::best(false), &circuit));
                });
                for band in &bands {
                    band.copy_out(self, band.own.start..band.own.start + HALO);
                    band.copy_out(self, band.own.end - HALO..band.own.end);
                }
                left -= stretch;
            }
        });
        bands.iter().for_each(|band| band.copy_out(self, band.own.clone()));
    }

    fn copy_rows(&mut self, to: i64, source: &Grid, from: i64, rows: i64) {
        for x in (0..self.width).step_by(64) {
            let (to, from) = (self.index(x, to), source.index(x, from));
            words_mut(&mut self.cells)[to..][..rows as usize].copy_from_slice(&source.words()[from..][..rows as usize]);
        }
    }
}

impl Band {
    fn new(whole: &Grid, own: Range<i64>) -> Self {
        let (top, end) = match whole.edges {
            Edges::Wrap => (own.start - HALO, own.end + HALO),
            Edges::Dead => ((own.start - HALO).max(0), (own.end + HALO).min(whole.height)),
        };
        let mut band = Self { cells: Grid::new(whole.width, end - top, whole.edges), own: own.clone(), top };
        band.copy_in(whole, own);
        band
    }

    fn copy_in(&mut self, whole: &Grid, rows: Range<i64>) {
        self.cells.copy_rows(rows.start - self.top, whole, rows.start.rem_euclid(whole.height), rows.end - rows.start);
    }

    fn copy_out(&self, whole: &mut Grid, rows: Range<i64>) {
        whole.copy_rows(rows.start, &self.cells, rows.start - self.top, rows.end - rows.start);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::naive;

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]

        #[test]
        fn bands_give_what_single_steps_do(
            width in 1..150_i64,
            height in 4 * HALO..150,
            count in 2..=4_i64,
            generations in 0..70_u64,
            wrap: bool,
            rule in naive::any_rule(),
            seed: u64,
        ) {
            let mut grid = Grid::new(width, height, if wrap { Edges::Wrap } else { Edges::Dead });
            naive::soup(grid.area(), seed).into_iter().for_each(|cell| grid.set(cell, true));
            let mut expected = grid.clone();
            (0..generations).for_each(|_| expected.step(rule));
            grid.advance_in_bands(rule.into(), generations, count);
            prop_assert!(grid == expected);
        }
    }
}
