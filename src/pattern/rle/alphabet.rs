//! What each character of RLE's cells stands for.

use crate::pattern::{Fault, lines::is_blank};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// RLE without a header has only `b` and `o` for cells.
    Bare,
    /// Cells may also be `.` and `A`. Old files mark some live cells with other small letters.
    TwoState,
    /// The states are `A` to `E`, of which the odd ones are alive.
    History,
    /// The states are `A` to `X` and then `pA`, of which the odd ones are alive.
    Super,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Digit(u8),
    Dead,
    Alive,
    RowEnd,
    End,
    Nothing,
}

impl Alphabet {
    /// Returns the alphabet of a `History` or `Super` rule, whose extra states only mark cells.
    pub fn of_markings(rule: &str) -> Option<Self> {
        let rule = rule.to_lowercase();
        if rule.contains("history") {
            return Some(Alphabet::History);
        }
        rule.contains("super").then_some(Alphabet::Super)
    }

    #[inline]
    pub fn symbol(self, c: char) -> Result<Symbol, Fault> {
        Ok(match (c, self) {
            ('0'..='9', _) => Symbol::Digit(c as u8 - b'0'),
            ('b', _) => Symbol::Dead,
            ('o', _) => Symbol::Alive,
            ('$', _) => Symbol::RowEnd,
            ('!', _) => Symbol::End,
            _ if is_blank(c) => Symbol::Nothing,
            (_, Alphabet::Bare) => return Err(Fault::Character(c, "RLE without a header")),
            ('.', _) => Symbol::Dead,
            ('A'..='X', _) if self.is_alive(u32::from(c) - u32::from('A') + 1)? => Symbol::Alive,
            ('A'..='X', _) => Symbol::Dead,
            // A `p` adds 24 to the state that follows, which therefore stays odd or even.
            ('p', Alphabet::Super) => Symbol::Nothing,
            ('a'..='z', _) => Symbol::Alive,
            _ => return Err(Fault::Character(c, "RLE")),
        })
    }

    /// The last symbol in the text that stands for something.
    pub fn last_symbol(self, text: &str) -> Option<Symbol> {
        let mut symbols = text.trim_ascii_end().chars().rev().filter_map(|c| self.symbol(c).ok());
        symbols.find(|&symbol| symbol != Symbol::Nothing)
    }

    /// Whether any of these cells is in a state other than plain dead or alive.
    pub fn has_marks(self, cells: &str) -> bool {
        matches!(self, Alphabet::History | Alphabet::Super) && cells.bytes().any(|byte| matches!(byte, b'B'..=b'X'))
    }

    /// Refuses a state that is more than a live or a dead cell with a mark on it.
    pub fn is_alive(self, state: u32) -> Result<bool, Fault> {
        match (state, self) {
            (6, Alphabet::History | Alphabet::Super) => Err(Fault::BoundaryCells),
            (..=1, _) | (..=5, Alphabet::History) | (..=25, Alphabet::Super) => Ok(state % 2 == 1),
            _ => Err(Fault::ManyStates),
        }
    }

    /// Whether a letter is common enough in cells to be no sign of prose.
    pub fn is_usual(self, letter: char) -> bool {
        match self {
            Alphabet::Super => matches!(letter, 'b' | 'o' | 'p' | 'A'..='X'),
            _ => matches!(letter, 'b' | 'o' | 'A'..='F'),
        }
    }
}

/// Whether a byte is one of those that nearly all RLE is made of. With no branches, many can be tested at once.
pub fn is_commonest(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$') | (byte == b'\n') | (byte == b' ')
}
