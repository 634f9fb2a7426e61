//! Tells the cells of RLE from the prose round them.

use super::alphabet::{Alphabet, is_commonest};
use crate::pattern::lines::{count_bytes, is_blank};

pub fn before_end(text: &str) -> &str {
    memchr::memchr(b'!', text.as_bytes()).map_or(text, |end| &text[..end])
}

/// Whether the text has only the symbols that RLE may use without a header.
pub fn is_bare(text: &str) -> bool {
    let cells = before_end(text);
    count_bytes(cells.as_bytes(), is_commonest) == cells.len()
        || cells.chars().all(|c| starts_run(c) || c == '$' || is_blank(c))
}

fn starts_run(c: char) -> bool {
    matches!(c, '0'..='9' | 'b' | 'o')
}

/// The offset of the first word that has cells on both sides of a row's end.
pub fn find_rows(text: &str) -> Option<usize> {
    if !text.contains('$') {
        return None;
    }
    let mut offset = 0;
    for word in text.split_inclusive(may_precede_cells) {
        if has_two_rows(word) {
            return Some(offset);
        }
        offset += word.len();
    }
    None
}

fn may_precede_cells(c: char) -> bool {
    is_blank(c) || matches!(c, '`' | '"' | '\'' | '(' | ':' | '>' | ']')
}

fn has_two_rows(word: &str) -> bool {
    let mut rows = word.split('$').filter(|row| is_row(row));
    rows.next().is_some() && rows.next().is_some()
}

fn is_row(text: &str) -> bool {
    text.starts_with(starts_run) && text.contains(['b', 'o'])
}

/// Whether a line that comes after some prose shows that the cells had not ended.
pub fn resumes_cells(text: &str) -> bool {
    let has_live_cells = is_bare(text) && before_end(text).contains('o');
    let ends_a_row = text.contains(['$', '!']);
    let starts_with_rows = find_rows(text) == Some(0);
    (has_live_cells && ends_a_row) || starts_with_rows
}

/// Whether a line is prose, which ends the cells if the closing `!` is missing.
///
/// The first line after a header is more readily taken for cells, so that a mistake in it is reported as one.
pub fn is_prose(text: &str, alphabet: Alphabet, is_first: bool) -> bool {
    let text = before_end(text).trim();
    if is_surely_cells(text) {
        return false;
    }
    if !could_hold_cells(text) {
        return true;
    }
    if is_first {
        return has_several_words(text) && has_varied_letters(text, alphabet);
    }
    alphabet == Alphabet::Bare || has_varied_letters(text, alphabet)
}

fn is_surely_cells(text: &str) -> bool {
    is_bare(text) || is_one_word_with_a_row_end(text) || find_rows(text).is_some()
}

fn is_one_word_with_a_row_end(text: &str) -> bool {
    text.contains('$') && !has_several_words(text)
}

fn could_hold_cells(text: &str) -> bool {
    text.contains(|c: char| c.is_alphanumeric() || c == '.')
}

fn has_several_words(text: &str) -> bool {
    text.contains(char::is_whitespace)
}

/// One unusual letter may mark live cells. Two different ones make a word.
fn has_varied_letters(text: &str, alphabet: Alphabet) -> bool {
    let mut unusual = text.chars().filter(|&c| c.is_alphabetic() && !alphabet.is_usual(c));
    let Some(first) = unusual.next() else { return false };
    unusual.any(|other| other != first)
}
