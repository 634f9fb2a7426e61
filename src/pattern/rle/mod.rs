//! Run-length encoding, with Golly's `#CXRLE` line and LifeHistory's states.

mod body;
mod preamble;
mod prose;
mod write;

use preamble::{Header, Preamble};
use prose::Alphabet;
pub use write::write;

use super::{
    Pattern, PatternError, Reading,
    lines::{Line, Lines},
};

pub fn read_with_header(lines: Lines) -> Reading {
    // A header that starts its line is surer than one at the end of a sentence.
    let find = |anywhere| lines.clone().find_map(|line| Some((line, Header::find(line, anywhere)?)));
    let (line, header) = find(false).or_else(|| find(true))?;
    Some(read(lines, Line { text: header.rest, ..line }, Some(header)))
}

/// Without a header, only `b`, `o`, `$`, `!` and digits are taken for cells.
pub fn read_bare(lines: Lines) -> Reading {
    let content = lines.clone().filter(|line| line.is_content());
    let is_whole_text = content.clone().all(|line| prose::is_bare(line.text));
    // The first of the unbroken lines that could lead up to a sure sign of RLE.
    let mut lead: Option<Line> = None;
    for line in content {
        if prose::is_bare(line.text) {
            let start = *lead.get_or_insert(line);
            let cells = prose::before_end(line.text);
            let counted = cells.len() < line.text.len() && cells.contains(|c: char| c.is_ascii_digit());
            if cells.contains('o') && (is_whole_text || cells.contains('$') || counted) {
                return Some(read(lines, start, None));
            }
            lead = lead.filter(|_| cells.contains(['b', 'o', '$']) && cells.len() == line.text.len() || is_whole_text);
        } else if let Some(offset) = prose::find_rows(line.text) {
            let start = lead.filter(|_| offset == 0).unwrap_or(Line { text: &line.text[offset..], ..line });
            return Some(read(lines, start, None));
        } else {
            lead = None;
        }
    }
    None
}

/// `start` holds the first of the cells.
fn read(mut lines: Lines, start: Line, header: Option<Header>) -> Result<Pattern, PatternError> {
    let mut preamble = Preamble::default();
    for line in lines.by_ref().take_while(|line| line.number < start.number) {
        preamble.read(line)?;
    }
    if let Some(rule) = header.and_then(|header| header.rule) {
        preamble.set_rule(rule).map_err(|fault| start.error(fault))?;
    }
    // Mail programs wrap a long header before its rule.
    if let Some(next) = lines.peek().filter(|next| start.text.is_empty() && preamble::rule_field(next.text).is_some()) {
        preamble.read(next)?;
        lines.next();
    }
    let alphabet = match (header, preamble.has_history) {
        (_, true) => Alphabet::History,
        (Some(_), false) => Alphabet::TwoState,
        (None, false) => Alphabet::Bare,
    };
    let origin = preamble.origin(header.map(|header| header.size));
    let mut pattern = preamble.pattern;
    pattern.shape = body::read(std::iter::once(start).chain(lines), alphabet, origin, &mut pattern.notes)?;
    Ok(pattern)
}
