//! Run-length encoding, with Golly's `#CXRLE` line and its letters for many states.

mod alphabet;
mod body;
mod header;
pub mod large;
mod parser;
mod preamble;
mod prose;
mod write;

pub use alphabet::Alphabet;
use header::Header;
pub use parser::CellReader;
use preamble::Preamble;
pub use write::{write, write_area};

use super::{
    Pattern, PatternError, Reading,
    lines::{Line, Lines},
};

pub fn is_header(line: Line) -> bool {
    Header::find(line, false).is_some()
}

pub fn read_with_header(lines: Lines) -> Reading {
    // A header that starts its line is more likely to be real than one at the end of a sentence.
    let find = |anywhere| lines.clone().find_map(|line| Some((line, Header::find(line, anywhere)?)));
    let (line, header) = find(false).or_else(|| find(true))?;
    Some(read(lines, Line { text: header.rest, ..line }, Some(header)))
}

/// Without a header, only `b`, `o`, `$`, `!` and digits are taken for cells.
pub fn read_bare(lines: Lines) -> Reading {
    let start = find_bare_start(lines.clone())?;
    Some(read(lines, start, None))
}

fn find_bare_start(lines: Lines<'_>) -> Option<Line<'_>> {
    let content = lines.filter(|line| line.is_content());
    if content.clone().all(|line| prose::is_bare(line.text)) {
        let has_live_cells = content.clone().any(|line| prose::before_end(line.text).contains('o'));
        return content.clone().next().filter(|_| has_live_cells);
    }
    find_start_among_prose(content)
}

fn find_start_among_prose<'a>(content: impl Iterator<Item = Line<'a>>) -> Option<Line<'a>> {
    // `lead` is the first of an unbroken series of lines that may be cells, before a line that surely is.
    let mut lead: Option<Line> = None;
    for line in content {
        let start = lead.take().unwrap_or(line);
        if !prose::is_bare(line.text) {
            match prose::find_rows(line.text) {
                Some(0) => return Some(start),
                Some(offset) => return Some(Line { text: &line.text[offset..], ..line }),
                None => {}
            }
        } else if is_sure_sign(line.text) {
            return Some(start);
        } else if could_lead_on(line.text) {
            lead = Some(start);
        }
    }
    None
}

/// `boo!` could be a word, but `bo$o` and `3o!` could not.
fn is_sure_sign(text: &str) -> bool {
    let cells = prose::before_end(text);
    let ends_a_row = cells.contains('$');
    let is_counted_and_closed = cells.contains(|c: char| c.is_ascii_digit()) && text.contains('!');
    cells.contains('o') && (ends_a_row || is_counted_and_closed)
}

fn could_lead_on(text: &str) -> bool {
    text.contains(['b', 'o', '$']) && !text.contains('!')
}

/// Reads the pattern whose cells begin on the line `start`.
fn read(mut lines: Lines, start: Line, header: Option<Header>) -> Result<Pattern, PatternError> {
    let mut preamble = Preamble::before(start, header, &mut lines)?;
    // Mail programs wrap a long header before its rule.
    if let Some(next) = lines.peek().filter(|next| start.text.is_empty() && header::rule_field(next.text).is_some()) {
        preamble.read(next, lines.rest())?;
        lines.next();
    }
    let states = preamble.pattern.most_states();
    let alphabet = if header.is_some() || states > 2 { Alphabet::for_states(states) } else { Alphabet::Bare };
    let origin = preamble.origin(header.map(|header| header.size));
    body::read(std::iter::once(start).chain(lines), alphabet, origin, preamble.pattern)
}
