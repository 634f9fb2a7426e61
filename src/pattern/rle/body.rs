//! The cells of RLE.

use super::{
    header::Header,
    preamble::read_comment,
    prose::{Alphabet, is_prose, resumes_cells},
};
use crate::{
    life::{COORDINATE_LIMIT, Shape},
    pattern::{
        Fault, Notes, PatternError,
        lines::{Line, is_blank},
        sink::Sink,
    },
};

pub const NO_CELLS: Fault = Fault::Malformed("no cells follow the header");
pub const CUT_SHORT: Fault = Fault::Malformed("the RLE is cut short after a run count");

pub fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    (left, top): (i64, i64),
    notes: &mut Notes,
) -> Result<Shape, PatternError> {
    let mut cursor = Cursor { sink: Sink::default(), alphabet, left, x: left, y: top, count: None };
    let mut first_line = None;
    let mut last_cells = None;
    let mut is_closed = false;
    while !is_closed && let Some(line) = lines.next() {
        first_line.get_or_insert(line);
        if line.text.is_empty() || line.text.starts_with('#') {
            read_comment(line.text, notes);
            continue;
        }
        if starts_another_pattern(line) {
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
    read_closing_comments(lines, notes);
    Ok(cursor.sink.finish())
}

fn starts_another_pattern(line: Line) -> bool {
    Header::find(line, false).is_some()
}

fn more_cells_follow<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut this_pattern = lines.take_while(|&line| !starts_another_pattern(line));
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
}

impl Cursor {
    /// Returns whether the line held the closing `!`.
    fn read(&mut self, text: &str) -> Result<bool, Fault> {
        for c in text.chars() {
            let alive = match (c, self.alphabet) {
                ('0'..='9', _) => {
                    let count = self.count.unwrap_or(0) * 10 + i64::from(c as u8 - b'0');
                    if count > 2 * i64::from(COORDINATE_LIMIT) {
                        return Err(Fault::TooFar);
                    }
                    self.count = Some(count);
                    continue;
                }
                ('b' | 'o', _) => c == 'o',
                ('$', _) => {
                    (self.x, self.y) = (self.left, self.y + self.take_count());
                    continue;
                }
                ('!', _) => return Ok(true),
                _ if is_blank(c) => continue,
                (_, Alphabet::Bare) => return Err(Fault::Character(c, "RLE without a header")),
                ('.', _) | ('B' | 'D' | 'F', Alphabet::History) => false,
                ('A' | 'a'..='z', _) | ('C' | 'E', Alphabet::History) => true,
                ('B'..='X', _) => return Err(Fault::ManyStates),
                _ => return Err(Fault::Character(c, "RLE")),
            };
            let count = self.take_count();
            if alive {
                self.sink.run(self.x, self.y, count)?;
            }
            self.x += count;
        }
        Ok(false)
    }

    /// Golly reads a count of 0 as 1.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}
