//! Numbers and sentences, as people read them.

mod quoting;
mod typed;

use num_format::{Locale, ToFormattedString};
pub use quoting::*;
pub use typed::*;

/// Formats `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    number.into().to_formatted_string(&Locale::en)
}

/// Formats a number below 10^12 as [`grouped`] does, and a larger one like `1.153 × 10^18`.
pub fn abridged(number: impl Into<u128>) -> String {
    match number.into() {
        number @ ..1_000_000_000_000 => grouped(number),
        number => format!("{:.3e}", number as f64).replace('e', " × 10^"),
    }
}

/// Formats a number with a singular or plural noun, as in `1 cell` or `2 cells`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 {
            ""
        } else if noun.ends_with("ch") {
            "es"
        } else {
            "s"
        }
    )
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Turns an error's message into a sentence, with a capital letter and a full stop.
pub fn sentence(message: impl std::fmt::Display) -> String {
    let message = capitalised(&message.to_string());
    if message.ends_with(['.', '!', '?']) { message } else { message + "." }
}

/// Joins a title's Latin letters and digits with hyphens, for a file's name or an id. With none, it gives `otherwise`.
pub fn slug(title: &str, otherwise: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if slug.is_empty() { otherwise.to_owned() } else { slug }
}
