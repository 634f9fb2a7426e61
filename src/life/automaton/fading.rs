//! Generations: a cell that fails to survive fades through the further states before it is empty.

use fearless_simd::{Simd, prelude::*, u8x32};

use super::{
    square_rule::Outcomes,
    transition::{CENTRE, Square, Transition, neighbour_bits},
};
use crate::life::StateRow;

/// With two states, this is a plain rule of births and survivals.
pub struct Fading {
    outcomes: Outcomes,
    /// The outcomes again, for byte shuffles. The cell's state and its south-east neighbour choose a table, the first
    /// four neighbours a byte in it, and the other three a bit. A shuffle reads within 16 bytes, so those repeat.
    tables: [[StateRow; 2]; 2],
    last_state: u8,
}

impl Fading {
    pub fn new(outcomes: &Outcomes, states: usize) -> Self {
        let table = |lives: &[bool; 256], south_east: usize| {
            std::array::from_fn(|byte| {
                (0..8).map(|bit| u8::from(lives[byte % 16 * 16 + 2 * bit + south_east]) << bit).sum()
            })
        };
        let tables = outcomes.each_ref().map(|lives| [table(lives, 0), table(lives, 1)]);
        Self { outcomes: *outcomes, tables, last_state: (states - 1) as u8 }
    }
}

/// The next state of a cell that is not alive next. It has no branch, so that a loop over it can use vectors.
#[inline(always)]
pub fn faded(state: u8, last_state: u8) -> u8 {
    state.wrapping_add(1) & u8::from(state.wrapping_sub(1) >= last_state - 1).wrapping_sub(1)
}

impl Transition for Fading {
    const MOST_CELLS_ONE_BY_ONE: u32 = 1;

    #[inline(always)]
    fn next(&self, square: Square) -> u8 {
        let (state, neighbours) = (square[CENTRE], neighbour_bits(square, |state| state == 1));
        let lives = (state < 2) & self.outcomes[usize::from(state & 1)][usize::from(neighbours)];
        if lives { 1 } else { faded(state, self.last_state) }
    }

    #[inline(always)]
    fn next_row<S: Simd>(&self, simd: S, [above, here, below]: &[[u8; 34]; 3]) -> StateRow {
        const BITS: StateRow =
            *b"\x01\x02\x04\x08\x10\x20\x40\x80\0\0\0\0\0\0\0\0\x01\x02\x04\x08\x10\x20\x40\x80\0\0\0\0\0\0\0\0";
        let (zero, states) = (u8x32::splat(simd, 0), vector(simd, &here[1..]));
        let byte =
            weigh(simd, above, 8) | weigh(simd, &above[1..], 4) | weigh(simd, &above[2..], 2) | weigh(simd, here, 1);
        let bit = weigh(simd, &here[2..], 4) | weigh(simd, below, 2) | weigh(simd, &below[1..], 1);
        let mut outcomes = zero;
        for (tables, state) in self.tables.iter().zip([0, 1]) {
            let without = vector(simd, &tables[0]).swizzle_dyn_within_blocks(byte);
            let with = vector(simd, &tables[1]).swizzle_dyn_within_blocks(byte);
            outcomes =
                states.simd_eq(state).select(vector(simd, &below[2..]).simd_eq(1).select(with, without), outcomes);
        }
        let dies = (outcomes & vector(simd, &BITS).swizzle_dyn_within_blocks(bit)).simd_eq(0);
        let faded = (states.simd_eq(0) | states.simd_eq(self.last_state)).select(zero, states + 1);
        dies.select(faded, u8x32::splat(simd, 1)).into()
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, states: &[u8]) -> u8x32<S> {
    u8x32::from_slice(simd, &states[..32])
}

/// Gives `weight` for each live cell, and 0 for the others.
#[inline(always)]
fn weigh<S: Simd>(simd: S, states: &[u8], weight: u8) -> u8x32<S> {
    vector(simd, states).simd_eq(1).select(u8x32::splat(simd, weight), u8x32::splat(simd, 0))
}
