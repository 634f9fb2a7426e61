//! Any rule of the 3x3 square, as a table that byte shuffles look up. Every such rule costs the same.

use fearless_simd::{Simd, prelude::*};

use super::{BitRule, Logic, Rows, Totals};
use crate::life::{Cell, Ring};

/// The widest vector has this many bytes. A shuffle reads within blocks of 16, so each table repeats to fill it.
const WIDTH: usize = 64;

#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Lookup {
    /// The cells to the west and east choose a table. The three cells above and the centre choose a byte in it.
    tables: [[u8; WIDTH]; 4],
    /// The three cells below choose a bit of that byte.
    bits: [u8; WIDTH],
}

impl Lookup {
    pub fn new(rule: BitRule) -> Self {
        let outcomes = |sides: usize, index: usize| {
            let middle = (sides & 1) | (index >> 3 & 1) << 1 | (sides >> 1) << 2;
            (0..8).fold(0, |outcomes, below: usize| {
                let is_alive = |Cell { x, y }| [index & 7, middle, below][(y + 1) as usize] >> (x + 1) & 1 == 1;
                let lives = rule.lives_next(is_alive(Cell::default()), Ring::round(Cell::default(), is_alive));
                outcomes | u8::from(lives) << below
            })
        };
        let table = |sides| {
            let block: [u8; 16] = std::array::from_fn(|index| outcomes(sides, index));
            std::array::from_fn(|index| block[index % 16])
        };
        Self { tables: std::array::from_fn(table), bits: std::array::from_fn(|index| 1 << (index % 8)) }
    }

    /// Decides the cell in bit `BIT` of every byte, and gives 0xff for each that will be dead.
    #[inline(always)]
    fn will_be_dead<S: Simd, V: Rows<S>, const BIT: u32>(&self, [above, middle, below]: [[V; 3]; 3]) -> V::ByteVector {
        let [west, centre, east] = middle;
        let simd = centre.token();
        let centre = if BIT <= 3 { centre << (3 - BIT) } else { centre >> (BIT - 3) };
        let index = (three_cells::<S, V, BIT>(above) | (centre & in_every_byte(8))).to_bytes();
        let [neither, west_only, east_only, both] = &self.tables;
        let (has_west, has_east) = (is_set::<S, V, BIT>(west), is_set::<S, V, BIT>(east));
        let without_east = has_west.select(look_up::<S, V>(west_only, index), look_up::<S, V>(neither, index));
        let with_east = has_west.select(look_up::<S, V>(both, index), look_up::<S, V>(east_only, index));
        let outcomes = has_east.select(with_east, without_east);
        let bit = look_up::<S, V>(&self.bits, three_cells::<S, V, BIT>(below).to_bytes());
        let is_dead = (V::from_bytes(outcomes) & V::from_bytes(bit)).to_bytes().simd_eq(0);
        is_dead.select(V::ByteVector::splat(simd, 0xff), V::ByteVector::splat(simd, 0))
    }
}

impl Logic for Lookup {
    const NEEDS_TOTALS: bool = false;

    #[inline(always)]
    fn next<S: Simd, V: Rows<S>>(&self, alive: V, _: Totals<V>, square: impl FnOnce() -> [[V; 3]; 3]) -> V {
        let square = square();
        // Doubling and then subtracting 0xff shifts a set bit into each byte.
        let mut dead = V::ByteVector::splat(alive.token(), 0);
        dead = dead + dead - self.will_be_dead::<S, V, 7>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 6>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 5>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 4>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 3>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 2>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 1>(square);
        dead = dead + dead - self.will_be_dead::<S, V, 0>(square);
        !V::from_bytes(dead)
    }
}

/// Puts the cell in bit `BIT` of each byte, and the two beside it, in that byte's lowest bits.
#[inline(always)]
fn three_cells<S: Simd, V: Rows<S>, const BIT: u32>([west, _, east]: [V; 3]) -> V {
    // Only `east` has the cell past a strip's last column, which in a narrow strip may be any bit.
    let cells = if BIT < 6 { (west | east << 2) >> BIT } else { east >> (BIT - 2) };
    cells & in_every_byte(7)
}

#[inline(always)]
fn is_set<S: Simd, V: Rows<S>, const BIT: u32>(cells: V) -> <V::ByteVector as SimdBase<S>>::Mask {
    (cells << (7 - BIT)).to_bytes().simd_gt(0x7f)
}

#[inline(always)]
fn look_up<S: Simd, V: Rows<S>>(table: &[u8; WIDTH], index: V::ByteVector) -> V::ByteVector {
    V::ByteVector::from_slice(index.token(), &table[..V::ByteVector::LEN]).swizzle_dyn_within_blocks(index)
}

const fn in_every_byte(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}
