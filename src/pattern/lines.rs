//! Text as numbered lines, without the indentation, quoting and markup that pasting adds.

use std::char::REPLACEMENT_CHARACTER;

use super::{Fault, PatternError};

const MAX_LINES: usize = 2_000_000;
/// The limit is against floods of short lines. A large saved pattern has more, but they are at least this long.
const FULL_LINE: usize = 50;

/// Enforces the limit on lines, on a text that may come in pieces.
#[derive(Default)]
pub struct LineCount {
    pub bytes: usize,
    line_feeds: usize,
    returns: usize,
}

impl LineCount {
    pub fn add(&mut self, piece: &[u8]) -> Result<(), Fault> {
        self.bytes += piece.len();
        self.line_feeds += count_bytes(piece, |byte| byte == b'\n');
        self.returns += count_bytes(piece, |byte| byte == b'\r');
        let lines = self.line_feeds.max(self.returns);
        if lines > MAX_LINES.max(self.bytes / FULL_LINE) { Err(Fault::TooManyLines) } else { Ok(()) }
    }
}

/// Counts in blocks whose sums fit a byte, which lets the compiler test many bytes at once.
pub fn count_bytes(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> usize {
    let count_block = |block: &[u8]| block.iter().fold(0_u8, |sum, &byte| sum + u8::from(is_wanted(byte)));
    bytes.chunks(128).map(|block| usize::from(count_block(block))).sum()
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(self, fault: impl Into<Fault>) -> PatternError {
        PatternError { line: Some(self.number), fault: fault.into() }
    }

    pub fn is_comment(self) -> bool {
        self.text.starts_with(['#', '!'])
    }

    pub fn is_content(self) -> bool {
        !self.text.is_empty() && !self.is_comment()
    }
}

/// This iterator is cheap to clone, so each reader can look ahead.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Result<Self, Fault> {
        LineCount::default().add(text.as_bytes())?;
        Ok(Self::without_limit(text))
    }

    pub fn without_limit(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// Refuses rows that differ in how many unreadable bytes they have. Such a byte counts as a space, but here it
    /// may be an ellipsis for three dead cells, or a dash for a minus sign.
    pub fn check_unreadable_bytes(&self, is_row: impl Fn(&str) -> bool) -> Result<(), Fault> {
        if !self.rest.contains(REPLACEMENT_CHARACTER) {
            return Ok(());
        }
        let rows = self
            .rest
            .split(['\n', '\r'])
            .filter(|line| !without_markup(line).is_empty() && is_row(without_markup(line)));
        let mut counts = rows.map(|row| row.trim_end_matches(is_blank).matches(REPLACEMENT_CHARACTER).count());
        let first = counts.next();
        if counts.all(|count| Some(count) == first) { Ok(()) } else { Err(Fault::NotUtf8) }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        // "\r\r\n" is what converting to Windows line ends twice leaves.
        self.rest = ["\r\r\n", "\r\n", "\n", "\r"].iter().find_map(|end| rest.strip_prefix(end)).unwrap_or(rest);
        self.number += 1;
        Some(Line { number: self.number, text: without_markup(text) })
    }
}

/// U+FFFD replaces a byte that was not UTF-8. Outside prose, that byte is nearly always a non-breaking space.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == REPLACEMENT_CHARACTER
}

pub fn is_blank(c: char) -> bool {
    is_space(c) || matches!(c, '\u{feff}' | '\u{200b}' | '\u{ad}' | '\u{1a}' | '\0')
}

pub fn without_markup(line: &str) -> &str {
    let is_quote = |c: char| is_blank(c) || matches!(c, '`' | '"' | '“' | '”');
    let mut line = line.trim_start_matches(|c| is_quote(c) || c == '>');
    while let Some(rest) = without_leading_tag(line) {
        line = rest.trim_start_matches(is_quote);
    }
    if line.starts_with(['#', '!']) {
        // A comment may end in a letter that was not UTF-8.
        return line.trim_end_matches(|c| is_blank(c) && c != REPLACEMENT_CHARACTER);
    }
    line = line.trim_end_matches(is_quote);
    while let Some(rest) = without_trailing_tag(line) {
        line = rest.trim_end_matches(is_quote);
    }
    line
}

/// Whether the text between two brackets is an HTML or forum tag. Macrocell's `[M2]` is not one.
fn is_tag(inside: &str) -> bool {
    inside.trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphabetic()) && inside != "M2"
}

fn without_leading_tag(line: &str) -> Option<&str> {
    let (inside, rest) = line.strip_prefix(['<', '['])?.split_once(['>', ']'])?;
    is_tag(inside).then_some(rest)
}

fn without_trailing_tag(line: &str) -> Option<&str> {
    let (rest, inside) = line.strip_suffix(['>', ']'])?.rsplit_once(['<', '['])?;
    is_tag(inside).then_some(rest)
}

/// Undoes HTML's line breaks and escapes, if the text has any and is no larger than a web page.
pub fn flatten_html(text: &str) -> Option<String> {
    const MAX_PAGE_BYTES: usize = 4 << 20;
    const ESCAPES: [(&str, &str); 11] = [
        ("<br />", "<br>"),
        ("<br/>", "<br>"),
        ("<BR>", "<br>"),
        ("<br>\r\n", "\n"),
        ("<br>\n", "\n"),
        ("<br>", "\n"),
        ("\u{2028}", "\n"),
        ("&nbsp;", " "),
        ("&#36;", "$"),
        ("&#33;", "!"),
        ("\\$", "$"),
    ];
    (text.len() <= MAX_PAGE_BYTES && ESCAPES.iter().any(|(escape, _)| text.contains(escape)))
        .then(|| ESCAPES.iter().fold(text.to_owned(), |text, (escape, plain)| text.replace(escape, plain)))
}
