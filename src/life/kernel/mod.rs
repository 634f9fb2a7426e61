//! The step kernel: 256 or 512 cells at a time, with the vector instructions that the processor has.
//!
//! The grid and the plane are cut into *strips* 64 cells wide. A strip is stored top to bottom, one `u64` a row, with
//! the leftmost cell in bit 0. So four rows fill a vector, and the cells beside them are at the same index of the next
//! strip. One *ghost* row comes before the real rows, and three after, of which the first is used. The board fills
//! them with whatever lies above and below, and the kernel never meets an edge.

mod logic;

use std::sync::LazyLock;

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

    /// Loads a vector of rows from `row` down, as the cells' west neighbours, the cells, and their east neighbours.
    #[inline(always)]
    fn across<S: Simd, V: Rows<S>>(&self, simd: S, row: usize) -> [V; 3] {
        let middle = V::from_slice(simd, &self.middle[row..][..V::LEN]);
        let west = (middle << 1) | (V::from_slice(simd, &self.west[row..][..V::LEN]) >> self.west_end);
        let east = (middle >> 1) | (V::from_slice(simd, &self.east[row..][..V::LEN]) << self.middle_end);
        [west, middle, east]
    }
}

/// The sum and the carry of three bits, for every bit position at once.
#[inline(always)]
pub fn add<S: Simd, V: Rows<S>>([a, b, c]: [V; 3]) -> (V, V) {
    let odd = a ^ b;
    (odd ^ c, (a & b) | (odd & c))
}

/// Picks the eight neighbours of the centre out of three rows of west, middle and east.
#[inline(always)]
pub fn ring_of<V: Copy>(
    [[north_west, north, north_east], [west, _, east], [south_west, south, south_east]]: [[V; 3]; 3],
) -> [V; 8] {
    [north, north_east, east, south_east, south, south_west, west, north_west]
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
/// `store` gets each vector of new rows and its place.
#[inline(always)]
pub fn step_strip<S: Simd, V: Rows<S>>(
    simd: S,
    logic: &impl Logic,
    strips: Strips,
    sums: &mut RowSums,
    out: &mut [u64],
    mut store: impl FnMut(V, &mut [u64]),
) {
    for (batch, out) in out.chunks_mut(BATCH).enumerate() {
        let rows = batch * BATCH..batch * BATCH + out.len() + V::LEN;
        let (west, middle, east) = (&strips.west[rows.clone()], &strips.middle[rows.clone()], &strips.east[rows]);
        let groups = west.chunks_exact(V::LEN).zip(middle.chunks_exact(V::LEN)).zip(east.chunks_exact(V::LEN));
        let places = sums.ones.chunks_exact_mut(V::LEN).zip(sums.twos.chunks_exact_mut(V::LEN));
        for (((west, middle), east), (ones, twos)) in groups.zip(places) {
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
                || ring_of([batch.across(simd, row), batch.across(simd, row + 1), batch.across(simd, row + 2)]),
            );
            store(next, place);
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
