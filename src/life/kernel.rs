//! The step kernel: 256 cells at a time, with the vector instructions that the processor has.
//!
//! Both boards are cut into *strips* 64 cells wide. A strip is stored top to bottom, one `u64` a row, with the
//! leftmost cell in bit 0. So four rows fill a vector, and the cells beside them are at the same index of the next
//! strip. One *ghost* row comes before the real rows, and three after, of which the first is used. The board fills
//! them with whatever lies above and below, and the kernel never meets an edge.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

use super::Rule;

/// Rows in a vector.
pub const LANES: usize = 4;
/// Ghost rows in a strip.
pub const GHOSTS: usize = 4;
/// Rows whose sums are kept at once.
const BATCH: usize = 128;

/// The best instruction set of this processor.
pub static BEST_LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// A strip and those beside it, from the row above the first row to be stepped.
pub struct Strips<'a> {
    pub west: &'a [u64],
    pub middle: &'a [u64],
    pub east: &'a [u64],
    /// The bit that holds the last column of `west`: 63, unless the strip is a narrow one at a grid's edge.
    pub west_end: u32,
    /// The same for `middle`.
    pub middle_end: u32,
}

/// How many cells of each 3x3 square are alive, its centre included: ones + 2 (carry + twos) + 4 fours.
pub struct Totals<S: Simd> {
    ones: u64x4<S>,
    carry: u64x4<S>,
    twos: u64x4<S>,
    fours: u64x4<S>,
}

/// A rule as bitwise logic.
pub trait Logic: Copy + Sync {
    fn next<S: Simd>(&self, alive: u64x4<S>, totals: Totals<S>) -> u64x4<S>;
}

/// B3/S23: the square holds 3, or holds 4 round a live centre.
#[derive(Clone, Copy)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: u64x4<S>, totals: Totals<S>) -> u64x4<S> {
        let twos = totals.carry ^ totals.twos;
        let fours = totals.fours ^ (totals.carry & totals.twos);
        (twos ^ fours) & !(totals.ones ^ twos) & (totals.ones | alive)
    }
}

/// Any rule, as a table of outcomes by total that a tree of selections looks up.
#[derive(Clone, Copy)]
pub struct Table {
    if_dead: [u64; 10],
    differs_if_alive: [u64; 10],
}

impl From<Rule> for Table {
    fn from(rule: Rule) -> Self {
        let mask = |set: bool| if set { u64::MAX } else { 0 };
        let if_dead = std::array::from_fn(|total| mask(rule.lives_next(false, total)));
        let if_alive = |total: usize| mask(total > 0 && rule.lives_next(true, total - 1));
        Self { if_dead, differs_if_alive: std::array::from_fn(|total| if_dead[total] ^ if_alive(total)) }
    }
}

impl Table {
    /// The outcome for the total `even`, or for the one after it where `ones` is set.
    #[inline(always)]
    fn pair<S: Simd>(&self, even: usize, ones: u64x4<S>, alive: u64x4<S>) -> u64x4<S> {
        let low = (alive & self.differs_if_alive[even]) ^ self.if_dead[even];
        let high = (alive & self.differs_if_alive[even + 1]) ^ self.if_dead[even + 1];
        select(ones, low, high)
    }
}

impl Logic for Table {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: u64x4<S>, totals: Totals<S>) -> u64x4<S> {
        let ones = totals.ones;
        let (twos, overflow) = (totals.carry ^ totals.twos, totals.carry & totals.twos);
        let (fours, eights) = (totals.fours ^ overflow, totals.fours & overflow);
        let below_four = select(twos, self.pair(0, ones, alive), self.pair(2, ones, alive));
        let below_eight = select(twos, self.pair(4, ones, alive), self.pair(6, ones, alive));
        select(eights, select(fours, below_four, below_eight), self.pair(8, ones, alive))
    }
}

#[inline(always)]
fn select<S: Simd>(condition: u64x4<S>, if_clear: u64x4<S>, if_set: u64x4<S>) -> u64x4<S> {
    if_clear ^ (condition & (if_clear ^ if_set))
}

/// The sum and the carry of three bits, for every bit position at once.
#[inline(always)]
fn add<S: Simd>(a: u64x4<S>, b: u64x4<S>, c: u64x4<S>) -> (u64x4<S>, u64x4<S>) {
    let odd = a ^ b;
    (odd ^ c, (a & b) | (odd & c))
}

/// Each cell added to the two beside it, for one batch of rows. Storing these sums and loading them again one row
/// down is faster than shifting them between a vector's lanes.
#[repr(align(32))]
pub struct RowSums {
    ones: [u64; BATCH + GHOSTS],
    twos: [u64; BATCH + GHOSTS],
}

impl Default for RowSums {
    fn default() -> Self {
        Self { ones: [0; _], twos: [0; _] }
    }
}

#[inline(always)]
fn groups(rows: &[u64]) -> impl Iterator<Item = &[u64; LANES]> {
    rows.as_chunks().0.iter()
}

/// Steps as many rows as `out` holds, a multiple of [`LANES`]. `store` gets each group of new rows and its place.
#[inline(always)]
pub fn step_strip<S: Simd>(
    simd: S,
    logic: &impl Logic,
    strips: Strips,
    sums: &mut RowSums,
    out: &mut [u64],
    mut store: impl FnMut(u64x4<S>, &mut [u64; LANES]),
) {
    for (batch, out) in out.chunks_mut(BATCH).enumerate() {
        let rows = batch * BATCH..batch * BATCH + out.len() + GHOSTS;
        let middle = &strips.middle[rows.clone()];
        let across = groups(&strips.west[rows.clone()]).zip(groups(middle)).zip(groups(&strips.east[rows]));
        let places = sums.ones.as_chunks_mut::<LANES>().0.iter_mut().zip(sums.twos.as_chunks_mut::<LANES>().0);
        for (((west, middle), east), (ones, twos)) in across.zip(places) {
            let middle = u64x4::from_slice(simd, middle);
            let west = (middle << 1) | (u64x4::from_slice(simd, west) >> strips.west_end);
            let east = (middle >> 1) | (u64x4::from_slice(simd, east) << strips.middle_end);
            let (sum, carry) = add(west, middle, east);
            sum.store_slice(ones);
            carry.store_slice(twos);
        }

        let places = out.as_chunks_mut::<LANES>().0.iter_mut().zip(groups(&middle[1..]));
        for (group, (place, alive)) in (0..BATCH / LANES).zip(places) {
            let (ones, carry) = add_down(simd, &sums.ones, group * LANES);
            let (twos, fours) = add_down(simd, &sums.twos, group * LANES);
            store(logic.next(u64x4::from_slice(simd, alive), Totals { ones, carry, twos, fours }), place);
        }
    }
}

/// Adds each of four rows to the two rows below it.
#[inline(always)]
fn add_down<S: Simd>(simd: S, sums: &[u64; BATCH + GHOSTS], row: usize) -> (u64x4<S>, u64x4<S>) {
    let rows = &sums[row..row + LANES + 2];
    add(
        u64x4::from_slice(simd, &rows[..LANES]),
        u64x4::from_slice(simd, &rows[1..=LANES]),
        u64x4::from_slice(simd, &rows[2..]),
    )
}

pub fn count_ones(words: &[u64]) -> u64 {
    #[inline(always)]
    fn count(_: impl Simd, words: &[u64]) -> u64 {
        let mut total = 0;
        for word in words {
            total += u64::from(word.count_ones());
        }
        total
    }
    dispatch!(*BEST_LEVEL, simd => count(simd, words))
}

/// Every instruction set that this processor can run.
#[cfg(test)]
pub fn all_levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), *BEST_LEVEL];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [BEST_LEVEL.as_sse4_2().map(Level::Sse4_2), BEST_LEVEL.as_avx2().map(Level::Avx2)].into_iter().flatten(),
    );
    levels
}
