//! Tells the cells of RLE from the prose round them.

use crate::pattern::lines::is_blank;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// Only `b` and `o`.
    Bare,
    /// Also `.` and `A`. Old files mark some live cells with other small letters.
    TwoState,
    /// `A` to `F`, of which the odd ones are alive.
    History,
}

pub fn before_end(text: &str) -> &str {
    text.split_once('!').map_or(text, |(cells, _)| cells)
}

pub fn is_bare(text: &str) -> bool {
    before_end(text).chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$') || is_blank(c))
}

/// The offset of the first word that has cells on both sides of a row's end.
pub fn find_rows(text: &str) -> Option<usize> {
    let mut offset = 0;
    for word in text.split_inclusive(|c: char| is_blank(c) || "`\"'(:>]".contains(c)) {
        let is_row = |row: &str| row.contains(['b', 'o']) && row.starts_with(|c| matches!(c, '0'..='9' | 'b' | 'o'));
        if word.split('$').filter(|row| is_row(row)).nth(1).is_some() {
            return Some(offset);
        }
        offset += word.len();
    }
    None
}

/// Where the closing `!` is missing, this is what ends the cells.
pub fn is_prose(text: &str, alphabet: Alphabet, is_first: bool) -> bool {
    let text = before_end(text).trim();
    let has_words = text.contains(char::is_whitespace);
    if text.contains('$') && !has_words || is_bare(text) || find_rows(text).is_some() {
        return false;
    }
    let mut foreign = text.chars().filter(|c| c.is_alphabetic() && !"boABCDEF".contains(*c));
    let is_wordy = foreign.next().is_some_and(|first| foreign.any(|other| other != first));
    let has_no_cells = !text.contains(|c: char| c.is_alphanumeric() || c == '.');
    alphabet == Alphabet::Bare && !is_first || has_no_cells || is_wordy && (has_words || !is_first)
}
