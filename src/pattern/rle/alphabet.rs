//! What each character of RLE's cells stands for.

use crate::pattern::{Fault, lines::is_blank};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// RLE without a header has only `b` and `o` for cells.
    Bare,
    /// Cells may also be `.` and `A`. Old files mark some live cells with other small letters.
    TwoState,
    /// The states are `A` to `X`.
    States,
    /// After `X` come `pA` to `pX`, `qA` and so on.
    PrefixedStates,
    /// After `X` come `aA` to `aX`, `bA` and so on.
    MCell,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Digit(u8),
    Dead,
    Alive,
    /// A live cell in an alphabet that has states.
    State(u8),
    /// Adds this to the state that follows.
    Prefix(u8),
    RowEnd,
    End,
    Nothing,
}

impl Alphabet {
    pub fn for_states(states: usize) -> Self {
        match states {
            ..=2 => Alphabet::TwoState,
            3..=25 => Alphabet::States,
            _ => Alphabet::PrefixedStates,
        }
    }

    #[inline]
    pub fn symbol(self, c: char) -> Result<Symbol, Fault> {
        let counted_from = |first: u8| c as u8 - first + 1;
        Ok(match (c, self) {
            ('0'..='9', _) => Symbol::Digit(c as u8 - b'0'),
            ('a'..='j', Alphabet::MCell) => Symbol::Prefix(24 * counted_from(b'a')),
            ('p'..='y', Alphabet::PrefixedStates) => Symbol::Prefix(24 * counted_from(b'p')),
            ('b', _) => Symbol::Dead,
            ('o', Alphabet::Bare) => Symbol::Alive,
            ('$', _) => Symbol::RowEnd,
            ('!', _) => Symbol::End,
            _ if is_blank(c) => Symbol::Nothing,
            (_, Alphabet::Bare) => return Err(Fault::Character(c, "RLE without a header")),
            ('.', _) => Symbol::Dead,
            ('A' | 'a'..='z', Alphabet::TwoState) => Symbol::Alive,
            ('B'..='X', Alphabet::TwoState) => return Err(Fault::ManyStates),
            ('A'..='X', _) => Symbol::State(counted_from(b'A')),
            ('a'..='z', _) => Symbol::State(1),
            _ => return Err(Fault::Character(c, "RLE")),
        })
    }

    /// The last symbol in the text that stands for something.
    pub fn last_symbol(self, text: &str) -> Option<Symbol> {
        let mut symbols = text.trim_ascii_end().chars().rev().filter_map(|c| self.symbol(c).ok());
        symbols.find(|&symbol| symbol != Symbol::Nothing)
    }

    /// Whether a letter is common enough in cells to be no sign of prose.
    pub fn is_usual(self, letter: char) -> bool {
        match self {
            Alphabet::PrefixedStates => matches!(letter, 'b' | 'o'..='y' | 'A'..='X'),
            Alphabet::States => matches!(letter, 'b' | 'o' | 'A'..='X'),
            _ => matches!(letter, 'b' | 'o' | 'A'..='F'),
        }
    }
}

/// Whether a byte is one of those that nearly all RLE is made of. With no branches, many can be tested at once.
pub fn is_commonest(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$') | (byte == b'\n') | (byte == b' ')
}
