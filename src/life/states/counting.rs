//! Counts the live cells in range of each cell of a rectangle, under a Larger than Life rule.
//!
//! The rectangle is one long row of bytes, so that the cell below another is a *stride* further on. Each pass then runs
//! over many rows at once, in whole vectors. What comes out near the rectangle's sides is wrong, and is not used.

use std::num::Wrapping;

use crate::life::{
    automaton::{Count, Ranged},
    state_row::each,
};

/// A stride is a multiple of this.
pub const LANES: usize = 16;
/// The passes go over about this many cells at a time, which stay in the fastest cache.
const BAND_CELLS: usize = 4096;

/// Steps the rows of `cells` that lie at least the rule's range from its top and bottom. The next state of the cell
/// at (range + x, range + y) goes to `next[y * stride + x]`. `cells` has a spare row at its end.
#[inline(always)]
pub fn step(rule: &Ranged, cells: &[u8], stride: usize, next: &mut [u8]) {
    // The narrower the counts, the more of them fit in a vector.
    match (2 * rule.range() + 1).pow(2) {
        ..0xff => step_with::<Wrapping<u8>>(rule, cells, stride, next),
        0xff..0xffff => step_with::<Wrapping<u16>>(rule, cells, stride, next),
        _ => step_with::<Wrapping<u32>>(rule, cells, stride, next),
    }
}

#[inline(always)]
fn step_with<C: Count>(rule: &Ranged, cells: &[u8], stride: usize, next: &mut [u8]) {
    let range = rule.range() as usize;
    let band = (BAND_CELLS / stride).max(1) * stride;
    let is_square = rule.half_widths()[0] == range;
    // A pass reads up to a stride past its band.
    let room = band.min(next.len()) + stride + LANES;
    let mut buffer = vec![C::default(); 3 * room + if is_square { stride } else { cells.len() + 1 }];
    let (mut counts, rest) = buffer.split_at_mut(room);
    let (mut spare, rest) = rest.split_at_mut(room);
    let (columns, running) = rest.split_at_mut(room);
    if is_square {
        cells
            .chunks_exact(stride)
            .take(2 * range)
            .for_each(|row| combine(running, row, |sum, state| sum + live(state)));
    } else {
        let mut sum = C::default();
        for (total, &state) in running[1..].iter_mut().zip(cells) {
            sum = sum + live(state);
            *total = sum;
        }
    }
    for (next, start) in next.chunks_mut(band).zip((0..).step_by(band)) {
        let length = next.len();
        if is_square {
            // Each column's count changes by the cell that enters it and the one that leaves.
            for (row, top) in columns[..length].chunks_exact_mut(stride).zip((start..).step_by(stride)) {
                let (leaving, entering) = (lanes(&cells[top..]), lanes(&cells[top + 2 * range * stride..]));
                let sums = row.as_chunks_mut::<LANES>().0.iter_mut().zip(running.as_chunks_mut::<LANES>().0);
                for ((column, running), (leaving, entering)) in sums.zip(leaving.iter().zip(entering)) {
                    let (before, leaving, entering) = (*running, *leaving, *entering);
                    let sums: [C; LANES] = each(|lane| before[lane] + live(entering[lane]));
                    (*column, *running) = (sums, each(|lane| sums[lane] - live(leaving[lane])));
                }
            }
            add_up_windows(columns, 2 * range + 1, length, &mut counts, &mut spare);
        } else {
            // Any other shape is a stack of stretches, each of which is the difference of two running sums.
            counts[..length].fill(C::default());
            for (half, middle) in rule.half_widths().iter().zip((start + range..).step_by(stride)) {
                let ends = running[middle - half..].iter().zip(&running[middle + half + 1..]);
                for (count, (&before, &after)) in counts[..length].iter_mut().zip(ends) {
                    *count = *count + after - before;
                }
            }
        }
        rule.next_states(&cells[start + range * stride + range..], counts, next);
    }
}

/// Makes each of the first `length` sums the total of `width` columns, from its own on. The width is odd.
/// Each pass doubles the window, and widens it by one more if the next binary digit of the width says so.
#[inline(always)]
fn add_up_windows<'a, C: Count>(
    columns: &[C],
    width: usize,
    length: usize,
    sums: &mut &'a mut [C],
    spare: &mut &'a mut [C],
) {
    sums[..length].copy_from_slice(&columns[..length]);
    for digit in (0..width.ilog2()).rev() {
        let (window, is_widened) = (width >> (digit + 1), width >> digit & 1 == 1);
        let (from, to) = (&**sums, &mut spare[..length]);
        if is_widened {
            for (((sum, &own), &beside), &extra) in
                to.iter_mut().zip(from).zip(&from[window..]).zip(&columns[2 * window..])
            {
                *sum = own + beside + extra;
            }
        } else {
            for ((sum, &own), &beside) in to.iter_mut().zip(from).zip(&from[window..]) {
                *sum = own + beside;
            }
        }
        std::mem::swap(sums, spare);
    }
}

#[inline(always)]
fn combine<C: Count>(sums: &mut [C], row: &[u8], with: impl Fn(C, u8) -> C) {
    for (sums, states) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(lanes(row)) {
        let (before, states) = (*sums, *states);
        *sums = each(|lane| with(before[lane], states[lane]));
    }
}

#[inline(always)]
fn lanes<T>(items: &[T]) -> &[[T; LANES]] {
    items.as_chunks().0
}

#[inline(always)]
fn live<C: Count>(state: u8) -> C {
    C::of(u32::from(state == 1))
}
