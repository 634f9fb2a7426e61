//! The first, quick check of a large RLE file: comments, a header, and then nothing but cells.

use super::{
    alphabet::{Alphabet, is_commonest},
    body::{CUT_SHORT, NO_CELLS},
    header::Header,
    preamble::Preamble,
    survey::Survey,
};
use crate::pattern::{
    Fault,
    lines::{LineCount, Lines, count_bytes},
};

pub struct Skim {
    /// For each byte, whether it may stand among the cells.
    allowed: [bool; 256],
    lines: LineCount,
    length: usize,
    /// The last byte of the cells so far that is not white space.
    last_mark: Option<u8>,
}

impl Skim {
    /// Skims the start of a file, which must hold the header, and surveys its cells.
    pub fn begin(start: &[u8]) -> Result<(Self, Survey), Fault> {
        let text = start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut lines = Lines::new(text)?;
        let line = lines.clone().find(|line| line.is_content()).ok_or(Fault::NotPlainRle)?;
        let header = Header::find(line, false).filter(|header| header.rest.is_empty()).ok_or(Fault::NotPlainRle)?;
        let preamble = Preamble::before(line, Some(header), &mut lines).map_err(|error| error.fault)?;
        let (top, cells) = start.split_at(text.len() - lines.rest().len());

        let alphabet = preamble.markings.unwrap_or(Alphabet::TwoState);
        let allowed = std::array::from_fn(|byte| is_written(char::from(byte as u8), alphabet));
        let mut skim = Self { allowed, lines: LineCount::default(), length: top.len(), last_mark: None };
        skim.lines.add(top)?;
        skim.read(cells)?;
        let mut survey = Survey::new(alphabet, preamble.origin(Some(header.size)), preamble.pattern.spec.surface);
        survey.read(&start[top.len()..skim.length])?;
        Ok((skim, survey))
    }

    pub fn read(&mut self, piece: &[u8]) -> Result<(), Fault> {
        let cells = through_end(piece);
        // The table cannot be tested many bytes at once, so it is consulted only past the commonest ones.
        let is_all_common = count_bytes(cells, is_commonest) == cells.len();
        if !is_all_common && count_bytes(cells, |byte| !self.allowed[usize::from(byte)]) > 0 {
            return Err(Fault::NotPlainRle);
        }
        self.length += cells.len();
        self.last_mark = cells.trim_ascii_end().last().copied().or(self.last_mark);
        self.lines.add(cells)
    }

    pub fn is_closed(&self) -> bool {
        self.last_mark == Some(b'!')
    }

    /// In bytes, from the top of the file through the `!`.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn check_ending(&self) -> Result<(), Fault> {
        match self.last_mark {
            None => Err(NO_CELLS),
            Some(b'0'..=b'9') => Err(CUT_SHORT),
            Some(_) => Ok(()),
        }
    }
}

fn through_end(piece: &[u8]) -> &[u8] {
    // Asking whether it is there is much faster than asking where.
    if !piece.contains(&b'!') {
        return piece;
    }
    piece.split_inclusive(|&byte| byte == b'!').next().unwrap_or(piece)
}

/// What programs write, without the oddities that a small file may have.
fn is_written(c: char, alphabet: Alphabet) -> bool {
    let is_usual = c.is_ascii_digit() || ".$! \r\n".contains(c) || alphabet.is_usual(c);
    is_usual && alphabet.symbol(c).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::PlaneFull;

    #[test]
    fn what_would_not_open_is_refused() {
        for (cells, fault) in [
            ("3o$o?", Fault::NotPlainRle),
            ("AB!", Fault::NotPlainRle),
            ("3o$12\n", CUT_SHORT),
            ("  \n ", NO_CELLS),
            ("1200000000000000000bo!", Fault::TooFar),
            ("99999999999999999999999b!", Fault::TooFar),
            ("400000000o!", Fault::TooManyCells),
            ("33000000o!", Fault::Plane(PlaneFull::Scattered)),
        ] {
            let begun = Skim::begin(format!("#CXRLE\nx = 1, y = 1\n{cells}").as_bytes());
            assert_eq!(begun.and_then(|(skim, _)| skim.check_ending()), Err(fault), "{cells}");
        }
    }
}
