//! Generations: a cell that fails to survive fades through the further states before it is empty.

use super::{
    square_rule::Outcomes,
    transition::{CENTRE, Square, Transition, neighbour_bits, square_at},
};

/// With two states, this is a plain rule of births and survivals.
pub struct Fading {
    /// The next state of an empty and of a live cell, by its live neighbours.
    next: [[u8; 256]; 2],
    last_state: u8,
}

impl Fading {
    pub fn new(outcomes: &Outcomes, states: usize) -> Self {
        let last_state = (states - 1) as u8;
        let next = |state: u8| {
            let otherwise = if state == 0 { 0 } else { faded(1, last_state) };
            outcomes[usize::from(state)].map(|lives| if lives { 1 } else { otherwise })
        };
        Self { next: [0, 1].map(next), last_state }
    }
}

#[inline(always)]
pub fn faded(state: u8, last_state: u8) -> u8 {
    if state >= last_state { 0 } else { state + 1 }
}

impl Transition for Fading {
    const MOST_CELLS_ONE_BY_ONE: u32 = 4;

    #[inline(always)]
    fn next(&self, square: Square) -> u8 {
        let state = square[CENTRE];
        let unfaded = self.next[usize::from(state & 1)][usize::from(neighbour_bits(square, |state| state == 1))];
        if state > 1 { faded(state, self.last_state) } else { unfaded }
    }

    /// The first and the last loop compile to vector instructions.
    #[inline(always)]
    fn next_row(&self, rows: &[[u8; 34]; 3]) -> [u8; 32] {
        let (mut row, states) = ([0; 32], &rows[1][1..33]);
        for (x, bits) in row.iter_mut().enumerate() {
            *bits = neighbour_bits(square_at(rows, x), |state| state == 1);
        }
        for (next, &state) in row.iter_mut().zip(states) {
            *next = self.next[usize::from(state & 1)][usize::from(*next)];
        }
        for (next, &state) in row.iter_mut().zip(states) {
            *next = if state > 1 { faded(state, self.last_state) } else { *next };
        }
        row
    }
}
