//! The step kernel: 256 or 512 cells at a time, with the vector instructions that the processor has.
//!
//! The grid and the tiles are cut into *strips* 64 cells wide. A strip is stored top to bottom, one `u64` a row, with
//! the leftmost cell in bit 0. So four rows fill a vector, and the cells beside them are at the same index of the next
//! strip. One *ghost* row comes before the real rows, and three after, of which the first is used. The board fills
//! them with whatever lies above and below, and the kernel never meets an edge.

mod bit_rule;
mod logic;
mod lookup;

use std::sync::LazyLock;

pub use bit_rule::BitRule;
use fearless_simd::{Level, Simd, dispatch, prelude::*};
pub(super) use logic::with_logic;
pub use logic::{Circuit, Logic, Totals};

/// A vector with 64 cells of a row in each lane.
pub trait Rows<S: Simd>: SimdInt<S, Element = u64> {}

impl<S: Simd, V: SimdInt<S, Element = u64>> Rows<S> for V {}

/// The number of rows in the usual vector. A strip's height is a multiple of it.
pub const LANES: usize = 4;
/// The number of rows in the widest vector.
pub const WIDE_LANES: usize = 8;
pub const GHOST_ROWS: usize = 4;
/// The number of rows whose sums are kept at once.
const BATCH: usize = 128;
const LOW_HALF: u64 = u32::MAX as u64;

/// The best instruction set of this processor.
pub static BEST_LEVEL: LazyLock<Level> = LazyLock::new(Level::new);

/// A strip and those beside it, from the row above the first row to be stepped.
#[derive(Clone, Copy)]
pub struct Strips<'a> {
    pub west: &'a [u64],
    pub middle: &'a [u64],
    pub east: &'a [u64],
    /// The bit that holds the last column of `west`: 63, unless the strip is a narrow one at a grid's edge.
    pub west_end: u32,
    /// The bit that holds the last column of `middle`.
    pub middle_end: u32,
}

impl Strips<'_> {
    pub fn below(self, rows: usize) -> Self {
        Self { west: &self.west[rows..], middle: &self.middle[rows..], east: &self.east[rows..], ..self }
    }

    /// Steps one vector of rows, for a board that is too sparse for [`step_strip`] to pay.
    #[inline(always)]
    pub fn step_vector<S: Simd, V: Rows<S>>(&self, simd: S, logic: &impl Logic, row: usize) -> V {
        let [above, here, below]: [[V; 3]; 3] =
            [self.load(simd, row), self.load(simd, row + 1), self.load(simd, row + 2)];
        let middle = add([above[1], here[1], below[1]]);
        let sides = add([self.sides(above), self.sides(here), self.sides(below)]);
        let packed = Strips { west_end: 63, ..*self };
        let (ones, carry) = add(packed.shifted([sides.0, middle.0, sides.0]));
        let (twos, fours) = add(packed.shifted([sides.1, middle.1, sides.1]));
        logic.next(
            here[1],
            Totals { ones, carry, twos, fours },
            #[inline(always)]
            || [self.shifted(above), self.shifted(here), self.shifted(below)],
        )
    }

    /// Loads a vector of rows from `row` down, as the cells' west neighbours, the cells, and their east neighbours.
    #[inline(always)]
    fn across<S: Simd, V: Rows<S>>(&self, simd: S, row: usize) -> [V; 3] {
        self.shifted(self.load(simd, row))
    }

    #[inline(always)]
    fn load<S: Simd, V: Rows<S>>(&self, simd: S, row: usize) -> [V; 3] {
        let (west, middle, east) =
            (&self.west[row..][..V::LEN], &self.middle[row..][..V::LEN], &self.east[row..][..V::LEN]);
        [V::from_slice(simd, west), V::from_slice(simd, middle), V::from_slice(simd, east)]
    }

    /// Packs the strips on both sides into one word, since only one column of each matters.
    #[inline(always)]
    fn sides<S: Simd, V: Rows<S>>(&self, [west, _, east]: [V; 3]) -> V {
        (west << (63 - self.west_end)) & !LOW_HALF | east & LOW_HALF
    }

    /// Turns the words of the three strips into what lies west of, at and east of each of the middle one's cells.
    #[inline(always)]
    fn shifted<S: Simd, V: Rows<S>>(&self, [west, middle, east]: [V; 3]) -> [V; 3] {
        [(middle << 1) | (west >> self.west_end), middle, (middle >> 1) | (east << self.middle_end)]
    }
}

/// The sum and the carry of three bits, for every bit position at once.
#[inline(always)]
pub fn add<S: Simd, V: Rows<S>>([a, b, c]: [V; 3]) -> (V, V) {
    let odd = a ^ b;
    (odd ^ c, (a & b) | (odd & c))
}

/// Each cell added to the two beside it, for one batch of rows. Storing these sums and loading them again one row
/// down is faster than shifting them between a vector's lanes.
#[repr(align(64))]
pub struct RowSums {
    ones: [u64; BATCH + WIDE_LANES],
    twos: [u64; BATCH + WIDE_LANES],
}

impl Default for RowSums {
    fn default() -> Self {
        Self { ones: [0; _], twos: [0; _] }
    }
}

/// Steps as many rows as `out` holds, which must fill whole vectors. The strips must hold one vector more.
#[inline(always)]
pub fn step_strip<S: Simd, V: Rows<S>, L: Logic>(
    simd: S,
    logic: &L,
    strips: Strips,
    sums: &mut RowSums,
    out: &mut [u64],
) {
    let columns = u64::MAX >> (63 - strips.middle_end);
    for (batch, out) in out.chunks_mut(BATCH).enumerate() {
        let rows = batch * BATCH..batch * BATCH + out.len() + V::LEN;
        let (west, middle, east) = (&strips.west[rows.clone()], &strips.middle[rows.clone()], &strips.east[rows]);
        let groups = west.chunks_exact(V::LEN).zip(middle.chunks_exact(V::LEN)).zip(east.chunks_exact(V::LEN));
        let places = sums.ones.chunks_exact_mut(V::LEN).zip(sums.twos.chunks_exact_mut(V::LEN));
        for (((west, middle), east), (ones, twos)) in groups.zip(places).take(if L::NEEDS_TOTALS { BATCH } else { 0 }) {
            let (sum, carry): (V, V) = add(Strips { west, middle, east, ..strips }.across(simd, 0));
            sum.store_slice(ones);
            carry.store_slice(twos);
        }

        let batch = Strips { west, middle, east, ..strips };
        let places = out.chunks_exact_mut(V::LEN).zip(middle[1..].chunks_exact(V::LEN));
        for (group, (place, alive)) in (0..BATCH / V::LEN).zip(places) {
            let row = group * V::LEN;
            let (ones, carry) = add_down(simd, &sums.ones, row);
            let (twos, fours) = add_down(simd, &sums.twos, row);
            let next = logic.next(
                V::from_slice(simd, alive),
                Totals { ones, carry, twos, fours },
                #[inline(always)]
                || [batch.across(simd, row), batch.across(simd, row + 1), batch.across(simd, row + 2)],
            );
            (next & columns).store_slice(place);
        }
    }
}

/// Adds each of a vector's rows to the two rows below it.
#[inline(always)]
fn add_down<S: Simd, V: Rows<S>>(simd: S, sums: &[u64; BATCH + WIDE_LANES], row: usize) -> (V, V) {
    let rows = &sums[row..row + V::LEN + 2];
    add([V::from_slice(simd, &rows[..V::LEN]), V::from_slice(simd, &rows[1..=V::LEN]), V::from_slice(simd, &rows[2..])])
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
