//! Many generations at once, on every core.
//!
//! Each core steps its own band of the tiles, with a *halo* of the rows above and below. A generation spoils one more
//! row of the halo, so the cores need to exchange tiles only when it is nearly used up.

use std::ops::Range;

use rayon::prelude::*;

use super::{MAX_TILES, SIDE, STRIDE, Tiles, bounds::REACH, strips, strips_mut};
use crate::life::kernel::{BEST_LEVEL, BitRule};

/// The number of generations between exchanges.
const STRETCH: u64 = 24;
/// The halo's height in rows. The row beside the band must never be spoiled.
const HALO: i64 = STRETCH as i64 + 1;
/// A band with fewer changing tiles spends too much on its halo.
const MIN_CHANGING_TILES: usize = 40;
/// Cutting the tiles into bands and joining them again costs about as much as this many steps of every tile.
const CUTTING_COST: u64 = 16;

struct Band {
    tiles: Tiles,
    /// The rows of tiles that this band computes.
    own: Range<i64>,
}

impl Tiles {
    /// Runs up to `generations` on several cores, as far as that pays, and returns how many it ran.
    pub fn advance_in_bands(&mut self, rule: BitRule, generations: u64) -> u64 {
        let changing = self.changing_words().filter(|_| rule == self.rule).unwrap_or_default() / SIDE;
        let pays = generations >= STRETCH
            && changing >= 2 * MIN_CHANGING_TILES
            && generations.saturating_mul(changing as u64) > 4 * CUTTING_COST * self.slots.len() as u64;
        let is_far_from_limits = self.farthest < REACH / 2 && self.slots.len() < MAX_TILES / 4 * 3;
        if !pays || !is_far_from_limits || self.surface().torus().is_some() || rayon::current_num_threads() == 1 {
            return 0;
        }
        self.advance_between(
            &self.borders((changing / MIN_CHANGING_TILES).min(rayon::current_num_threads())),
            generations,
        )
    }

    /// The rows of tiles at which bands should start, for each to have as many changing tiles. The first has no start.
    fn borders(&self, bands: usize) -> Vec<i64> {
        let mut rows: Vec<i64> = self.updates.iter().map(|update| self.tiles[update.slot].place.1).collect();
        rows.sort_unstable();
        let border = |band: usize| {
            let (wanted, row) = (rows.len() * band / bands, rows[rows.len() * band / bands]);
            let (before, through) = (rows.partition_point(|&y| y < row), rows.partition_point(|&y| y <= row));
            row + i64::from(through - wanted < wanted - before)
        };
        let mut borders: Vec<i64> = (1..bands).map(border).collect();
        borders.retain(|&border| rows[0] < border && border <= rows[rows.len() - 1]);
        borders.dedup();
        borders
    }

    pub(super) fn advance_between(&mut self, borders: &[i64], generations: u64) -> u64 {
        if borders.is_empty() {
            return 0;
        }
        let edges: Vec<i64> = [&[-REACH], borders, &[REACH]].concat();
        let mut done = 0;
        // Inside a scope, the other threads stay awake from one exchange to the next.
        rayon::scope(|_| {
            let mut bands: Vec<Band> = edges.par_windows(2).map(|pair| Band::new(self, pair[0]..pair[1])).collect();
            while done < generations {
                let stretch = STRETCH.min(generations - done);
                bands
                    .par_iter_mut()
                    .for_each(|band| (0..stretch).for_each(|_| band.tiles.step_awake_rows(*BEST_LEVEL)));
                done += stretch;
                for index in 1..bands.len() {
                    let (upper, lower) = bands.split_at_mut(index);
                    let (upper, lower, border) = (&mut upper[index - 1].tiles, &mut lower[0].tiles, edges[index]);
                    upper.copy_rows(lower, border..border + 1);
                    lower.copy_rows(upper, border - 1..border);
                }
                if should_be_cut_again(&bands, done) {
                    break;
                }
            }
            bands.iter().for_each(|band| self.copy_rows(&band.tiles, band.own.clone()));
        });
        self.awake.list_into(&mut self.updates);
        done
    }

    /// Replaces these rows of tiles with those of `source`, in both pools, and with the same rows awake.
    fn copy_rows(&mut self, source: &Tiles, rows: Range<i64>) {
        for (place, &slot) in self.slots.iter().filter(|(place, _)| rows.contains(&place.1)) {
            if !source.slots.contains_key(place) {
                strips_mut(&mut self.current)[slot] = [0; STRIDE];
                strips_mut(&mut self.previous)[slot] = [0; STRIDE];
                self.awake.clear(slot);
                // The next sweep frees it.
                self.awake.watch(slot);
            }
        }
        // Tiles that were made together lie near each other, and so stay together in memory.
        let mut copied: Vec<_> = source.slots.iter().filter(|(place, _)| rows.contains(&place.1)).collect();
        copied.sort_unstable_by_key(|&(&(x, y), _)| (y, x));
        for (&place, &from) in copied {
            let to = self.slot_at(place);
            strips_mut(&mut self.current)[to] = strips(&source.current)[from];
            strips_mut(&mut self.previous)[to] = strips(&source.previous)[from];
            self.awake.copy(to, &source.awake, from);
        }
    }
}

impl Band {
    fn new(whole: &Tiles, own: Range<i64>) -> Self {
        let bounds = whole.bounds.only_rows(own.start * SIDE as i64 - HALO..own.end * SIDE as i64 + HALO);
        let mut tiles =
            Tiles { bounds, rule: whole.rule, circuit: whole.circuit.clone(), ..Tiles::new(bounds.surface) };
        tiles.copy_rows(whole, own.start - 1..own.end + 1);
        Self { tiles, own }
    }
}

/// Whether the work has become too little or too uneven for these bands, or the tiles too many.
fn should_be_cut_again(bands: &[Band], generations_done: u64) -> bool {
    let changing = || bands.iter().map(|band| band.tiles.updates.len());
    let (total, most) = (changing().sum::<usize>(), changing().max().unwrap_or_default());
    let tiles: usize = bands.iter().map(|band| band.tiles.slots.len()).sum();
    // What the busiest band has done beyond its share, reckoned at the present rate.
    let lost = (most - total / bands.len()) as u64 * generations_done;
    let is_uneven = most * bands.len() > total / 4 * 5 && lost > 2 * CUTTING_COST * tiles as u64;
    is_uneven || total < MIN_CHANGING_TILES || total * 16 < tiles || tiles > MAX_TILES / 8 * 7
}
