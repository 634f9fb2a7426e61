//! What each character of RLE's cells stands for.

use crate::pattern::{Fault, lines::is_blank};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// Only `b` and `o`.
    Bare,
    /// Also `.` and `A`. Old files mark some live cells with other small letters.
    TwoState,
    /// `A` to `F`, of which the odd ones are alive.
    History,
    /// Likewise `A` to `X`, and then `pA`.
    Super,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Digit(u8),
    Dead,
    Alive,
    /// A dead cell that kills its neighbours in Golly, but not here.
    Boundary,
    RowEnd,
    End,
    Nothing,
}

impl Alphabet {
    /// The states that a rule adds in order to mark cells, if it does.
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
            ('F', Alphabet::History | Alphabet::Super) => Symbol::Boundary,
            ('A'..='E', Alphabet::History) | ('A'..='X', Alphabet::Super) => marked_cell(c),
            // It adds 24 to the state that follows, which stays odd or even.
            ('p', Alphabet::Super) => Symbol::Nothing,
            ('A' | 'a'..='z', _) => Symbol::Alive,
            ('B'..='X', _) => return Err(Fault::ManyStates),
            _ => return Err(Fault::Character(c, "RLE")),
        })
    }

    /// Whether a letter is common enough in cells to be no sign of prose.
    pub fn is_usual(self, letter: char) -> bool {
        match self {
            Alphabet::Super => matches!(letter, 'b' | 'o' | 'p' | 'A'..='X'),
            _ => matches!(letter, 'b' | 'o' | 'A'..='F'),
        }
    }
}

/// What nearly all of RLE is made of. It has no branches, so that many bytes can be tested at once.
pub fn is_commonest(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$') | (byte == b'\n') | (byte == b' ')
}

fn marked_cell(letter: char) -> Symbol {
    let state = letter as u8 - b'A' + 1;
    if state % 2 == 1 { Symbol::Alive } else { Symbol::Dead }
}
