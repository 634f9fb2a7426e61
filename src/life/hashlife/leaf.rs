//! The bottom of the recursion: four leaves of 32x32, stepped as one tile by the vector kernel.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

use crate::life::{
    kernel::{Logic, Totals, add},
    tree::{LEAF_SIDE, LeafRows},
};

pub const WORDS: usize = LEAF_SIDE / 2;

/// Word k holds row k, and above it row k + 16. So in a tile, vector k holds the rows k, k + 16, k + 32 and k + 48,
/// and the rows above and below all four are simply the vectors beside it.
pub type Leaf = [u64; WORDS];

pub fn packed(rows: &LeafRows) -> Leaf {
    std::array::from_fn(|k| u64::from(rows[k]) | u64::from(rows[k + WORDS]) << 32)
}

pub fn unpacked(leaf: &Leaf) -> LeafRows {
    std::array::from_fn(|row| (leaf[row % WORDS] >> (row / WORDS * 32)) as u32)
}

/// Returns the 32x32 cells in the middle of a tile.
pub fn middle([nw, ne, sw, se]: &[Leaf; 4]) -> Leaf {
    std::array::from_fn(|k| nw[k] >> 48 | (ne[k] >> 32 & 0xffff) << 16 | (sw[k] >> 16 & 0xffff) << 32 | se[k] << 48)
}

/// The middle of a tile after at most 16 generations, which is as far as the tile alone decides it.
pub fn future(level: Level, logic: &impl Logic, tile: &[Leaf; 4], generations: u32) -> Leaf {
    dispatch!(level, simd => run(simd, logic, tile, generations))
}

#[inline(always)]
fn run<S: Simd>(simd: S, logic: &impl Logic, [nw, ne, sw, se]: &[Leaf; 4], generations: u32) -> Leaf {
    const LOW: u64 = u32::MAX as u64;
    let mut rows = [u64x4::splat(simd, 0); WORDS];
    for k in 0..WORDS {
        let west = u64x4::from_slice(simd, &[nw[k], nw[k] >> 32, sw[k], sw[k] >> 32]);
        let east = u64x4::from_slice(simd, &[ne[k], ne[k] >> 32, se[k], se[k] >> 32]);
        rows[k] = west & LOW | east << 32;
    }
    for _ in 0..generations {
        // The tile's own first and last rows get wrong neighbours, but the fault cannot reach the middle in time.
        let (above_first, below_last) =
            (rows[WORDS - 1].rotate_elements_right::<1>(), rows[0].rotate_elements_left::<1>());
        step(logic, above_first, &mut rows, below_last);
    }
    let mut leaf = [0; WORDS];
    for k in 0..WORDS {
        leaf[k] = rows[k][1] >> 16 & LOW | rows[k][2] >> 16 << 32;
    }
    leaf
}

/// Steps vectors of which each holds the rows just below those of the one before.
#[inline(always)]
pub fn step<S: Simd, const N: usize>(
    logic: &impl Logic,
    above_first: u64x4<S>,
    rows: &mut [u64x4<S>; N],
    below_last: u64x4<S>,
) {
    let (mut above, mut here) = (Row::of(above_first), Row::of(rows[0]));
    for k in 0..N {
        let below = Row::of(if k + 1 < N { rows[k + 1] } else { below_last });
        let (ones, carry) = add([above.ones, here.ones, below.ones]);
        let (twos, fours) = add([above.twos, here.twos, below.twos]);
        rows[k] = logic.next(
            here.across[1],
            Totals { ones, carry, twos, fours },
            #[inline(always)]
            || [above.across, here.across, below.across],
        );
        (above, here) = (here, below);
    }
}

/// A vector of rows with their west and east neighbours, and the sum of each three cells.
#[derive(Clone, Copy)]
struct Row<S: Simd> {
    across: [u64x4<S>; 3],
    ones: u64x4<S>,
    twos: u64x4<S>,
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    fn of(cells: u64x4<S>) -> Self {
        let across = [cells << 1, cells, cells >> 1];
        let (ones, twos) = add(across);
        Self { across, ones, twos }
    }
}
