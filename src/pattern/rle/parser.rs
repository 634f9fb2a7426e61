//! The grammar of RLE's cells. The parser takes text in pieces of any size, and gives the cells to a [`Sink`].

use super::alphabet::{Alphabet, Symbol};
use crate::{
    life::{FARTHEST, MAX_STATE_CELLS, MAX_WORDS, Shape, ShapeBuilder},
    pattern::{Fault, sink::Sink},
};

/// The longest run reaches from one side of the plane to the other.
const MAX_COUNT: u64 = 2 * FARTHEST as u64;
pub const NO_CELLS: Fault = Fault::Malformed("no cells follow the header");

pub struct Parser<S> {
    pub sink: S,
    alphabet: Alphabet,
    effects: [ByteEffect; 256],
    left: i64,
    /// The next cell is `column` cells to the right of `word_x`, which is a multiple of 64.
    word_x: i64,
    column: u64,
    y: i64,
    /// The run count so far, or 0. A count may be split between two pieces.
    count: u64,
    /// What the last symbol adds to the state that follows it.
    prefix: u8,
    /// The runs of cells that have states, each with its length.
    states: Vec<(u8, u32)>,
    cells_with_states: u64,
}

pub type CellReader = Parser<ShapeBuilder>;
const LONE_PREFIX: Fault = Fault::Malformed("a small letter that starts a state has no capital after it");

impl CellReader {
    pub fn at(alphabet: Alphabet, origin: (i64, i64)) -> Self {
        Self::new(ShapeBuilder::default(), alphabet, origin)
    }

    pub fn into_shape(self) -> Result<Shape, Fault> {
        let states = self.states.into_iter().flat_map(|(state, length)| std::iter::repeat_n(state, length as usize));
        if self.prefix == 0 { Ok(self.sink.build().with_states(states.collect())) } else { Err(LONE_PREFIX) }
    }
}

/// What one byte does. A soup defeats branch prediction, so digits and cells differ only in these numbers.
#[derive(Clone, Copy)]
struct ByteEffect {
    /// `None` for a byte that is not a whole, valid symbol.
    symbol: Option<Symbol>,
    is_part_of_run: bool,
    /// The count is multiplied by `base`, and then `digit` is added. Both are 0 for a cell, which ends the count.
    base: u8,
    digit: u8,
    /// Each mask is all ones or all zeros.
    cell_mask: i8,
    alive_mask: i8,
}

impl ByteEffect {
    fn of(symbol: Option<Symbol>) -> Self {
        let dead = Self { symbol, is_part_of_run: true, base: 0, digit: 0, cell_mask: !0, alive_mask: 0 };
        match symbol {
            Some(Symbol::Dead) => dead,
            Some(Symbol::Alive) => Self { alive_mask: !0, ..dead },
            Some(Symbol::State(_)) => Self { alive_mask: !0, is_part_of_run: false, ..dead },
            Some(Symbol::Digit(digit)) => Self { base: 10, digit, cell_mask: 0, ..dead },
            _ => Self { is_part_of_run: false, ..dead },
        }
    }
}

impl<S: Sink> Parser<S> {
    pub fn new(sink: S, alphabet: Alphabet, (left, y): (i64, i64)) -> Self {
        let symbol = |byte: u8| alphabet.symbol(byte.into()).ok().filter(|_| byte.is_ascii());
        let mut effects = std::array::from_fn(|byte| ByteEffect::of(symbol(byte as u8)));
        // Where there are prefixes, each symbol must be looked at, in case it wrongly follows one.
        if matches!(alphabet, Alphabet::PrefixedStates | Alphabet::MCell) {
            effects.iter_mut().for_each(|effect| effect.is_part_of_run = false);
        }
        let (word_x, column) = (left & !63, left as u64 % 64);
        Self {
            sink,
            alphabet,
            effects,
            left,
            word_x,
            column,
            y,
            count: 0,
            prefix: 0,
            states: Vec::new(),
            cells_with_states: 0,
        }
    }

    /// Reads the next piece, as far as the closing `!` if it has one.
    pub fn read(&mut self, text: &str) -> Result<(), Fault> {
        let (mut count, mut column, mut bits) = (self.count, self.column, 0);
        for (offset, byte) in text.bytes().enumerate() {
            let effect = self.effects[usize::from(byte)];
            // Golly reads a count of 0 as 1.
            let repeats = count.max(1);
            if effect.is_part_of_run || self.take_state(effect.symbol, repeats)? {
                let (end, alive) = (column + (repeats & effect.cell_mask as u64), effect.alive_mask as u64);
                let is_too_long = count > MAX_COUNT / 10 && effect.base != 0;
                count = count.wrapping_mul(effect.base.into()).wrapping_add(effect.digit.into());
                if is_too_long || count > MAX_COUNT {
                    return Err(Fault::TooFar);
                } else if end >= 64 {
                    self.finish_words(bits | alive << column, end / 64, alive)?;
                    (column, bits) = (end % 64, alive & ((1 << (end % 64)) - 1));
                } else {
                    (column, bits) = (end, bits | alive & ((1 << end) - (1 << column)));
                }
                continue;
            }
            match effect.symbol {
                Some(Symbol::RowEnd) => {
                    self.add_word(bits)?;
                    (self.word_x, self.y) = (self.left & !63, self.y.saturating_add_unsigned(repeats));
                    (count, column, bits) = (0, self.left as u64 % 64, 0);
                }
                Some(Symbol::End) => break,
                // A character that is not in the table is a mistake, unless it is a blank outside ASCII.
                None if let Some(c) = text.get(offset..).and_then(|rest| rest.chars().next()) => {
                    self.alphabet.symbol(c)?;
                }
                _ => {}
            }
        }
        (self.count, self.column) = (count, column);
        self.add_word(bits)
    }

    /// Notes what a symbol says of states, and returns whether it is part of a run.
    #[inline(never)]
    fn take_state(&mut self, symbol: Option<Symbol>, repeats: u64) -> Result<bool, Fault> {
        match (symbol, self.prefix) {
            (Some(Symbol::State(state)), prefix) => {
                let state = state.checked_add(prefix).ok_or(Fault::StateTooHigh)?;
                (self.prefix, self.cells_with_states) = (0, self.cells_with_states + repeats);
                if self.cells_with_states > MAX_STATE_CELLS as u64 {
                    return Err(Fault::TooManyCells);
                }
                self.states.extend(S::KEEPS_CELLS.then_some((state, repeats as u32)));
            }
            (Some(Symbol::Prefix(prefix)), 0) => self.prefix = prefix,
            (Some(Symbol::Nothing) | None, _) | (_, 0) => {}
            _ => return Err(LONE_PREFIX),
        }
        Ok(matches!(symbol, Some(Symbol::State(_) | Symbol::Dead | Symbol::Digit(_))))
    }

    /// Moves on by `words` words. The first holds `bits`, and each of the others holds `filling`.
    #[inline]
    fn finish_words(&mut self, bits: u64, words: u64, filling: u64) -> Result<(), Fault> {
        if filling != 0 && words > MAX_WORDS as u64 {
            return Err(Fault::TooManyCells);
        }
        self.add_word(bits)?;
        if filling != 0 {
            (1..words as i64).try_for_each(|word| self.sink.add_cells(self.word_x + 64 * word, self.y, filling))?;
        }
        self.word_x = self.word_x.saturating_add_unsigned(64 * words);
        Ok(())
    }

    fn add_word(&mut self, bits: u64) -> Result<(), Fault> {
        if bits == 0 { Ok(()) } else { self.sink.add_cells(self.word_x, self.y, bits) }
    }
}

/// Refuses cells whose last symbol is a run count.
pub fn check_ending(last: Option<Symbol>) -> Result<(), Fault> {
    match last {
        Some(Symbol::Digit(_)) => Err(Fault::Malformed("the RLE is cut short after a run count")),
        _ => Ok(()),
    }
}
