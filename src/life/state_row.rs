//! A short row of cells with a byte for each, and the masks that say which of them matter.

use fearless_simd::{Simd, prelude::*, u8x32};

pub type StateRow = [u8; 32];

pub fn states_of_bits(bits: u32) -> StateRow {
    std::array::from_fn(|x| (bits >> x & 1) as u8)
}

#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % 32);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
pub fn nonzero_bits(row: &StateRow) -> u32 {
    differing_bits(row, &[0; _])
}

/// Compares eight cells at a time. Adding 0x7f carries into a byte's top bit, and the product gathers those bits.
#[inline(always)]
pub fn differing_bits<const N: usize>(one: &[u8; N], other: &[u8; N]) -> u32 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut bits = 0;
    for (index, (one, other)) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0).enumerate() {
        let difference = u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other);
        let tops = (((difference & LOW) + LOW) | difference) & !LOW;
        bits |= ((tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * index);
    }
    bits
}

/// Does what [`differing_bits`] does, for code that has vector instructions at hand.
#[inline(always)]
pub fn differing_lanes<S: Simd>(simd: S, one: &StateRow, other: &StateRow) -> u32 {
    !(u8x32::from_slice(simd, one).simd_eq(u8x32::from_slice(simd, other)).to_bitmask() as u32)
}

/// Like `array::from_fn`, but always inlined, so that it compiles to the vector instructions of its caller.
#[inline(always)]
pub fn each<T: Copy + Default, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let mut items = [T::default(); N];
    for (index, place) in items.iter_mut().enumerate() {
        *place = item(index);
    }
    items
}

/// The cells of the middle row that have changed, or have a neighbour that has.
#[inline(always)]
pub fn beside_changes([above, here, below]: [u64; 3], has_corners: bool) -> u64 {
    let spreading = if has_corners { above | here | below } else { here };
    above | here | below | spreading << 1 | spreading >> 1
}
