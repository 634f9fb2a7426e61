//! The cells of RLE.

use super::{
    preamble::{Header, read_comment},
    prose::{Alphabet, before_end, find_rows, is_bare, is_prose},
};
use crate::{
    life::{COORDINATE_LIMIT, Shape},
    pattern::{
        Fault, Notes, PatternError,
        lines::{Line, is_blank},
        sink::Sink,
    },
};

pub fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    (left, top): (i64, i64),
    notes: &mut Notes,
) -> Result<Shape, PatternError> {
    let mut cursor = Cursor { sink: Sink::default(), alphabet, left, x: left, y: top, count: None };
    let (mut last, mut is_first, mut is_closed) = (None, true, false);
    while !is_closed && let Some(line) = lines.next() {
        if line.text.starts_with('#') {
            read_comment(line.text, notes);
            continue;
        }
        if Header::find(line, false).is_some() {
            break;
        }
        if is_prose(line.text, alphabet, is_first) {
            let mut rest = lines.by_ref().take_while(|line| Header::find(*line, false).is_none());
            let is_cells = |text: &str| is_bare(text) && before_end(text).contains('o') && text.contains(['$', '!']);
            if is_first || rest.any(|line| is_cells(line.text) || find_rows(line.text) == Some(0)) {
                return Err(line.error(Fault::Malformed("this line interrupts the RLE, and is not RLE itself")));
            }
            break;
        }
        is_closed = cursor.read(line.text).map_err(|fault| line.error(fault))?;
        is_first &= line.text.is_empty();
        last = last.filter(|_| line.text.is_empty()).or(Some(line));
    }
    match last {
        Some(line) if is_first => return Err(line.error(Fault::Malformed("no cells follow the header"))),
        Some(line) if cursor.count.is_some() && !is_closed => {
            return Err(line.error(Fault::Malformed("the RLE is cut short after a run count")));
        }
        _ => {}
    }
    for line in lines.take_while(|line| !line.is_content()) {
        read_comment(line.text, notes);
    }
    Ok(cursor.sink.finish())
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
