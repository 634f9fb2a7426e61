//! Numbers as people type them.

use std::ops::RangeInclusive;

use super::{excerpt, grouped};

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
