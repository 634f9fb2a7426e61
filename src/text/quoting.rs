//! Keeps a user's text harmless wherever it is shown.

use std::path::Path;

/// Returns the start of some input, short and harmless enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    clipped(text.trim(), 40)
}

/// Cuts text to `length` characters and an ellipsis, and replaces control characters and direction marks by `?`.
pub fn clipped(text: &str, length: usize) -> String {
    let start: String = text.chars().take(length).map(harmless).collect();
    if text.chars().nth(length).is_some() { start + "…" } else { start }
}

/// Returns an excerpt of a path that is safe to show. It keeps the end, where the file's name is.
pub fn path_excerpt(path: impl AsRef<Path>) -> String {
    const LENGTH: usize = 100;
    let text = path.as_ref().to_string_lossy();
    let surplus = text.chars().count().saturating_sub(LENGTH);
    let end = text.chars().skip(surplus).map(harmless);
    (surplus > 0).then_some('…').into_iter().chain(end).collect()
}

/// Whether a text has no characters that could control a terminal or reorder the words round it.
pub fn is_plain(text: &str) -> bool {
    !text.contains(is_harmful)
}

/// Whether a character is a direction mark, which can make the text round it read backwards.
pub fn sets_direction(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn is_control_or_break(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn is_harmful(c: char) -> bool {
    is_control_or_break(c) || sets_direction(c)
}

fn harmless(c: char) -> char {
    if is_harmful(c) { '?' } else { c }
}
