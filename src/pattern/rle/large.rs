//! Reads a file's bytes. Only RLE as we write it may be over [`MAX_FILE_BYTES`], and it is checked before it is loaded.
//!
//! A quick scan finds where the cells end, and refuses a file that is too long or holds anything else. The parser then
//! counts the cells. So a large file is never held in memory only to be refused.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::{
    alphabet::{Alphabet, Symbol, is_commonest},
    header::Header,
    parser::{NO_CELLS, Parser, check_ending},
    preamble::Preamble,
};
use crate::pattern::{
    Fault, MAX_FILE_BYTES,
    lines::{LineCount, Lines, count_bytes},
    sink::Counter,
};

/// Room for the largest pattern that we write, so that whatever is saved opens again.
const MAX_SAVED_BYTES: usize = 400 << 20;
const CHUNK_BYTES: u64 = 256 << 10;

/// How large a file that starts like this may be.
pub fn size_limit(start: &[u8]) -> usize {
    if start.starts_with(b"#CXRLE") { MAX_SAVED_BYTES } else { MAX_FILE_BYTES }
}

/// Reads a file or a pipe. Past [`MAX_FILE_BYTES`], nothing after the `!` is read.
pub fn read_within_limits<E: From<io::Error> + From<Fault>>(mut source: impl Read + Seek) -> Result<Vec<u8>, E> {
    let mut bytes = Vec::new();
    source.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() <= MAX_FILE_BYTES {
        return Ok(bytes);
    } else if bytes.len() > size_limit(&bytes) {
        return Err(Fault::TooManyBytes(MAX_FILE_BYTES).into());
    }
    let (scan, parser) = check_start(&bytes)?;
    if let Ok(position) = source.stream_position() {
        let length = scan.finish::<E>(&mut source, io::sink())?;
        count_and_load(bytes, parser, source, position, length)
    } else {
        // A pipe cannot be read twice, so it is copied to a temporary file.
        let mut copy = tempfile::tempfile()?;
        let length = scan.finish::<E>(source, &mut copy)?;
        count_and_load(bytes, parser, copy, 0, length)
    }
}

/// Scans and counts the start of a file, which must hold the header.
fn check_start(start: &[u8]) -> Result<(Scan, Parser<Counter>), Fault> {
    let text = start.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let mut lines = Lines::new(text)?;
    let line = lines.clone().find(|line| line.is_content()).ok_or(Fault::NotPlainRle)?;
    let header = Header::find(line, false).filter(|header| header.rest.is_empty()).ok_or(Fault::NotPlainRle)?;
    let preamble = Preamble::before(line, Some(header), &mut lines).map_err(|error| error.fault)?;
    let (top, rest) = start.split_at(text.len() - lines.rest().len());

    let alphabet = Alphabet::for_states(preamble.pattern.most_states());
    let mut scan = Scan { alphabet, lines: LineCount::default(), last_symbol: None };
    scan.lines.add(top)?;
    let mut parser =
        Parser::new(Counter::new(preamble.pattern.spec.surface), alphabet, preamble.origin(Some(header.size)));
    parser.read(scan.add(rest)?)?;
    Ok((scan, parser))
}

/// Checks the length, the lines and the characters of a large file's cells, much faster than parsing them would.
struct Scan {
    alphabet: Alphabet,
    lines: LineCount,
    last_symbol: Option<Symbol>,
}

impl Scan {
    /// Returns the part of a piece that holds cells, including the `!`.
    fn add<'a>(&mut self, piece: &'a [u8]) -> Result<&'a str, Fault> {
        let bytes = memchr::memchr(b'!', piece).map_or(piece, |end| &piece[..=end]);
        // Programs write only these characters. The oddities that a small file may have are refused.
        let is_allowed: [bool; 256] = std::array::from_fn(|byte| {
            let c = char::from(byte as u8);
            (c.is_ascii_digit() || ".$! \r\n".contains(c) || self.alphabet.is_usual(c))
                && self.alphabet.symbol(c).is_ok()
        });
        // Looking in the table is slower than testing many bytes at once, so that test comes first.
        let is_all_common = count_bytes(bytes, is_commonest) == bytes.len();
        if !is_all_common && count_bytes(bytes, |byte| !is_allowed[usize::from(byte)]) > 0 {
            return Err(Fault::NotPlainRle);
        }
        self.lines.add(bytes)?;
        let cells = as_text(bytes)?;
        self.last_symbol = self.alphabet.last_symbol(cells).or(self.last_symbol);
        Ok(cells)
    }

    /// Scans and copies the rest of the file. Returns the length of the whole pattern in bytes.
    fn finish<E: From<io::Error> + From<Fault>>(
        mut self,
        mut rest: impl Read,
        mut copy: impl Write,
    ) -> Result<usize, E> {
        let mut chunk = Vec::new();
        while self.last_symbol != Some(Symbol::End) && next_chunk(&mut rest, &mut chunk)? {
            self.add(&chunk)?;
            if self.lines.bytes > MAX_SAVED_BYTES {
                return Err(Fault::TooManyBytes(MAX_SAVED_BYTES).into());
            }
            copy.write_all(&chunk)?;
        }
        check_ending(Some(self.last_symbol.ok_or(NO_CELLS)?))?;
        Ok(self.lines.bytes)
    }
}

/// Makes `bytes` up to `length` with what `source` holds from `position` on, if the parser accepts all of that.
fn count_and_load<E: From<io::Error> + From<Fault>>(
    mut bytes: Vec<u8>,
    mut parser: Parser<Counter>,
    mut source: impl Read + Seek,
    position: u64,
    length: usize,
) -> Result<Vec<u8>, E> {
    bytes.truncate(length);
    let missing = length - bytes.len();

    source.seek(SeekFrom::Start(position))?;
    let (mut rest, mut chunk) = (source.by_ref().take(missing as u64), Vec::new());
    while next_chunk(&mut rest, &mut chunk)? {
        parser.read(as_text(&chunk)?)?;
    }

    source.seek(SeekFrom::Start(position))?;
    bytes.reserve_exact(missing);
    source.take(missing as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn as_text(cells: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(cells).map_err(|_| Fault::NotPlainRle)
}

/// Replaces `chunk` with the next bytes of the source, and returns whether there were any.
fn next_chunk(source: impl Read, chunk: &mut Vec<u8>) -> io::Result<bool> {
    chunk.clear();
    Ok(source.take(CHUNK_BYTES).read_to_end(chunk)? > 0)
}

#[cfg(test)]
mod tests {
    use std::error::Error;

    use proptest::prelude::*;

    use super::*;
    use crate::{
        life::{Area, PlaneFull, Shape, ShapeBuilder, Surface, naive},
        pattern::Pattern,
    };

    fn read(source: impl Read + Seek) -> Result<Vec<u8>, Fault> {
        read_within_limits(source).map_err(|error: Box<dyn Error>| *error.downcast().unwrap())
    }

    struct Pipe<R>(R);

    impl<R: Read> Read for Pipe<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer)
        }
    }

    impl<R> Seek for Pipe<R> {
        fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
            Err(io::ErrorKind::NotSeekable.into())
        }
    }

    #[test]
    fn large_rle_is_read_to_its_end_from_a_file_or_a_pipe() {
        let rle = format!("#CXRLE\nx = 0, y = 0\n{}o!", "b".repeat(MAX_FILE_BYTES + 300_000)).into_bytes();
        let file = [&rle[..], b"\n\xff junk"].concat();
        assert!(read(io::Cursor::new(&file)).unwrap() == rle);
        assert!(read(Pipe(&file[..])).unwrap() == rle);
    }

    #[test]
    fn an_endless_source_is_refused() {
        for (start, filler, fault) in [
            ("", b'o', Fault::TooManyBytes(MAX_FILE_BYTES)),
            ("#CXRLE", 0, Fault::NotPlainRle),
            ("#CXRLE\nx = 1, y = 1\n", 0, Fault::NotPlainRle),
            ("#CXRLE\nx = 1, y = 1\n", b'\n', Fault::TooManyLines),
        ] {
            let source = Pipe(start.as_bytes().chain(io::repeat(filler)));
            assert_eq!(read(source), Err(fault), "{start}");
        }
    }

    #[test]
    fn what_would_not_open_is_refused() {
        for (cells, fault) in [
            ("3o$o?", Fault::NotPlainRle),
            ("AB!", Fault::NotPlainRle),
            ("3o$12\n", Fault::Malformed("the RLE is cut short after a run count")),
            ("  \n ", NO_CELLS),
            ("1200000000000000000bo!", Fault::TooFar),
            ("99999999999999999999999b!", Fault::TooFar),
            ("400000000o!", Fault::TooManyCells),
            ("33000000o!", Fault::Plane(PlaneFull::Scattered)),
        ] {
            let file = format!("#CXRLE\nx = 1, y = 1\n{}{cells}", " ".repeat(MAX_FILE_BYTES));
            assert_eq!(read(io::Cursor::new(file)).err(), Some(fault), "{cells}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(50))]

        #[test]
        fn both_sinks_get_every_word_however_the_text_is_split(x in -200..200_i64, width in 0..300_i64, size in 1..99_usize, seed: u64) {
            let shape = Shape::from_iter(naive::soup(Area::new(x, -3, width, 7), seed));
            let (rle, Area { x, y, .. }) = (Pattern::from(shape.clone()).to_rle(), shape.bounds().unwrap_or_default());
            let mut counting = Parser::new(Counter::new(Surface::Plane), Alphabet::TwoState, (x, y));
            let mut building = Parser::new(ShapeBuilder::default(), Alphabet::TwoState, (x, y));
            for piece in rle.split_once("S23\n").unwrap().1.as_bytes().chunks(size) {
                counting.read(as_text(piece)?)?;
                building.read(as_text(piece)?)?;
            }
            prop_assert_eq!((counting.sink.words, building.sink.build()), (shape.words().len(), shape));
        }
    }
}
