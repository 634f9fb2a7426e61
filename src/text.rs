//! Numbers and quotations, as people type and read them.

use std::{ops::RangeInclusive, path::Path};

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// The same up to a million million, and from there like `1.153 × 10^18`.
pub fn abridged(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1_000_000_000_000 => grouped(number),
        number => format!("{:.3e}", number as f64).replace('e', " × 10^"),
    }
}

/// `1 cell` or `2 cells`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An error's message, made to stand alone.
pub fn sentence(message: impl std::fmt::Display) -> String {
    let message = capitalised(&message.to_string());
    if message.ends_with(['.', '!', '?']) { message } else { message + "." }
}

/// The start of some input, short and harmless enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    clipped(text.trim(), 40)
}

/// At most so many characters, made harmless.
pub fn clipped(text: &str, length: usize) -> String {
    let start: String = text.chars().take(length).map(harmless).collect();
    if text.chars().nth(length).is_some() { start + "…" } else { start }
}

/// The same for a path, whose end says the most.
pub fn path_excerpt(path: impl AsRef<Path>) -> String {
    const LENGTH: usize = 100;
    let text = path.as_ref().to_string_lossy();
    let surplus = text.chars().count().saturating_sub(LENGTH);
    let end = text.chars().skip(surplus).map(harmless);
    (surplus > 0).then_some('…').into_iter().chain(end).collect()
}

/// Whether a text only shows itself, and cannot steer a terminal or reorder the words round it.
pub fn is_plain(text: &str) -> bool {
    !text.contains(steers)
}

/// These can make the text round them read backwards.
pub fn sets_direction(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn is_control_or_break(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn steers(c: char) -> bool {
    is_control_or_break(c) || sets_direction(c)
}

fn harmless(c: char) -> char {
    if steers(c) { '?' } else { c }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem} Enter a whole number from {} to {}.", grouped(*.range.start()), grouped(*.range.end()))]
pub struct NumberError {
    problem: String,
    range: RangeInclusive<u64>,
}

/// Reads a whole number, with or without commas between its thousands, or a power such as `2^20`.
pub fn whole_number(text: &str, range: RangeInclusive<u64>) -> Result<u64, NumberError> {
    let text = text.trim();
    let digits = text.replace(',', "");
    let is_integer = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let power = text.split_once('^').filter(|&(base, exponent)| is_integer(base) && is_integer(exponent));
    let number = match power {
        Some((base, exponent)) => base.parse::<u64>().ok().and_then(|base| base.checked_pow(exponent.parse().ok()?)),
        None => digits.parse().ok(),
    };
    let problem = match number {
        Some(number) if text.contains(',') && grouped(number) != text => "is not a whole number",
        Some(number) if range.contains(&number) => return Ok(number),
        Some(number) if number < *range.start() => "is too small",
        _ if text.is_empty() => return Err(NumberError { problem: "Nothing was entered.".to_owned(), range }),
        _ if power.is_some() || is_integer(digits.trim_start_matches('+')) => "is too large",
        _ if digits.strip_prefix('-').is_some_and(is_integer) => "is negative",
        _ => "is not a whole number",
    };
    Err(NumberError { problem: format!("\"{}\" {problem}.", excerpt(text)), range })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_numbers_are_explained_with_the_range() {
        for (text, problem) in [
            ("t", "not a whole"),
            ("3.5", "not a whole"),
            ("3,5", "not a whole"),
            ("5x", "not a whole"),
            ("-1", "negative"),
            (" ", "Nothing"),
            ("4", "too small"),
            ("16385", "too large"),
            ("2^64", "too large"),
            ("2^", "not a whole"),
            ("99999999999999999999999", "too large"),
        ] {
            let message = whole_number(text, 5..=16_384).unwrap_err().to_string();
            assert!(message.contains(problem) && message.contains("from 5 to 16,384"), "{message}");
        }
        assert_eq!(whole_number(" 16,384 ", 5..=16_384), Ok(16_384));
        assert_eq!(whole_number("2^14", 5..=16_384), Ok(16_384));
    }
}
