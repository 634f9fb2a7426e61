//! The cells of RLE.

use std::hint::select_unpredictable;

use super::{
    alphabet::{Alphabet, Symbol},
    is_header,
    preamble::read_comment,
    prose::{is_prose, resumes_cells},
};
use crate::{
    life::FARTHEST,
    pattern::{Fault, Notes, Pattern, PatternError, lines::Line, sink::Sink},
};

/// From one side of the plane to the other.
pub const MAX_COUNT: i64 = 2 * FARTHEST;
pub const NO_CELLS: Fault = Fault::Malformed("no cells follow the header");
pub const CUT_SHORT: Fault = Fault::Malformed("the RLE is cut short after a run count");

/// Adds the cells, and any comments among them, to what the preamble said.
pub fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    (left, top): (i64, i64),
    mut pattern: Pattern,
) -> Result<Pattern, PatternError> {
    let mut cursor = Cursor { sink: Sink::default(), alphabet, left, x: left, y: top, count: None, has_marks: false };
    let mut first_line = None;
    let mut last_cells = None;
    let mut is_closed = false;
    while !is_closed && let Some(line) = lines.next() {
        first_line.get_or_insert(line);
        if line.text.is_empty() || line.text.starts_with('#') {
            read_comment(line.text, &mut pattern.notes);
            continue;
        }
        if is_header(line) {
            break;
        }
        let is_first = last_cells.is_none();
        if is_prose(line.text, alphabet, is_first) {
            if is_first || more_cells_follow(&mut lines) {
                return Err(line.error(Fault::Malformed("this line interrupts the RLE, and is not RLE itself")));
            }
            break;
        }
        is_closed = cursor.read(line.text).map_err(|fault| line.error(fault))?;
        last_cells = Some(line);
    }
    let Some(last_cells) = last_cells else {
        return Err(PatternError { line: first_line.map(|line| line.number), fault: NO_CELLS });
    };
    if cursor.count.is_some() && !is_closed {
        return Err(last_cells.error(CUT_SHORT));
    }
    read_closing_comments(lines, &mut pattern.notes);
    pattern.losses.marks = cursor.has_marks;
    Ok(Pattern { cells: cursor.sink.finish().into(), ..pattern })
}

fn more_cells_follow<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut this_pattern = lines.take_while(|&line| !is_header(line));
    this_pattern.any(|line| resumes_cells(line.text))
}

fn read_closing_comments<'a>(lines: impl Iterator<Item = Line<'a>>, notes: &mut Notes) {
    for line in lines.take_while(|line| !line.is_content()) {
        read_comment(line.text, notes);
    }
}

struct Cursor {
    sink: Sink,
    alphabet: Alphabet,
    left: i64,
    x: i64,
    y: i64,
    /// A run count may be split over two lines.
    count: Option<i64>,
    has_marks: bool,
}

impl Cursor {
    /// Returns whether the line held the closing `!`.
    fn read(&mut self, text: &str) -> Result<bool, Fault> {
        let mut rest = self.read_short_runs(text)?.chars();
        while let Some(c) = rest.next() {
            self.has_marks |= matches!(c, 'B'..='X');
            match self.alphabet.symbol(c)? {
                Symbol::Digit(digit) => self.add_digit(digit)?,
                Symbol::Dead => self.skip(),
                Symbol::Alive => {
                    let count = self.take_count();
                    self.sink.run(self.x, self.y, count)?;
                    self.x += count;
                }
                Symbol::RowEnd => (self.x, self.y) = (self.left, self.y.saturating_add(self.take_count())),
                Symbol::End => return Ok(true),
                Symbol::Nothing => {}
            }
            rest = self.read_short_runs(rest.as_str())?.chars();
        }
        Ok(false)
    }

    /// Reads runs of `b` and `o` while they fit in one word, and returns the rest of the text.
    ///
    /// A soup defeats branch prediction, so this branches only at the end.
    fn read_short_runs<'a>(&mut self, text: &'a str) -> Result<&'a str, Fault> {
        let (mut count, mut width, mut bits, mut length) = (self.count.unwrap_or(0).min(64) as u32, 0, 0, 0);
        for byte in text.bytes() {
            let digit = u32::from(byte.wrapping_sub(b'0'));
            let run = select_unpredictable(digit < 10, 0, count.max(1));
            let next_count = select_unpredictable(digit < 10, count * 10 + digit, 0);
            if !((digit < 10) | (byte == b'b') | (byte == b'o')) | (width + run + next_count >= 64) {
                break;
            }
            bits |= ((u64::from(byte == b'o') << run) - u64::from(byte == b'o')) << width;
            (count, width, length) = (next_count, width + run, length + 1);
        }
        if length > 0 {
            self.count = text.as_bytes()[length - 1].is_ascii_digit().then_some(count.into());
        }
        if bits != 0 {
            self.sink.bits(
                self.x.saturating_add(bits.trailing_zeros().into()),
                self.y,
                bits >> bits.trailing_zeros(),
            )?;
        }
        self.x = self.x.saturating_add(width.into());
        Ok(&text[length..])
    }

    fn skip(&mut self) {
        self.x = self.x.saturating_add(self.take_count());
    }

    fn add_digit(&mut self, digit: u8) -> Result<(), Fault> {
        let count = self.count.unwrap_or(0).saturating_mul(10).saturating_add(digit.into());
        self.count = Some(count);
        if count > MAX_COUNT { Err(Fault::TooFar) } else { Ok(()) }
    }

    /// Golly reads a count of 0 as 1.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}
