//! Reads a file's bytes, without holding a large file in memory only to refuse it.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::{
    Fault,
    rle::{Skim, Survey},
};

/// Applies before and after decompression.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// Room for the largest pattern that we write, so that whatever is saved opens again.
const MAX_SAVED_BYTES: usize = 400 << 20;
const CHUNK_BYTES: u64 = 256 << 10;

/// How large a file that starts like this may be.
pub(super) fn size_limit(start: &[u8]) -> usize {
    if start.starts_with(b"#CXRLE") { MAX_SAVED_BYTES } else { MAX_FILE_BYTES }
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Failed(#[from] io::Error),
    #[error(transparent)]
    Refused(#[from] Fault),
}

/// Past [`MAX_FILE_BYTES`], only RLE that will open is read, and only up to its `!`. The source may be a pipe.
pub fn read_within_limits(source: impl Read + Seek) -> io::Result<Result<Vec<u8>, Fault>> {
    match read(source) {
        Ok(bytes) => Ok(Ok(bytes)),
        Err(Stop::Refused(fault)) => Ok(Err(fault)),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn read(mut source: impl Read + Seek) -> Result<Vec<u8>, Stop> {
    let mut bytes = Vec::new();
    source.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() <= MAX_FILE_BYTES {
        return Ok(bytes);
    }
    if bytes.len() > size_limit(&bytes) {
        return Err(Fault::TooManyBytes(MAX_FILE_BYTES).into());
    }
    let (skim, survey) = Skim::begin(&bytes)?;
    if let Ok(position) = source.stream_position() {
        let length = skim_rest(skim, &mut source, io::sink())?;
        survey_and_load(bytes, survey, source, position, length)
    } else {
        // A pipe cannot be read twice, so it waits on disk.
        let mut copy = tempfile::tempfile()?;
        let length = skim_rest(skim, source, &mut copy)?;
        survey_and_load(bytes, survey, copy, 0, length)
    }
}

/// Returns the length of the whole pattern in bytes.
fn skim_rest(mut skim: Skim, mut rest: impl Read, mut copy: impl Write) -> Result<usize, Stop> {
    let mut chunk = Vec::new();
    while !skim.is_closed() && next_chunk(&mut rest, &mut chunk)? {
        skim.read(&chunk)?;
        if skim.length() > MAX_SAVED_BYTES {
            return Err(Fault::TooManyBytes(MAX_SAVED_BYTES).into());
        }
        copy.write_all(&chunk)?;
    }
    skim.check_ending()?;
    Ok(skim.length())
}

/// Makes `bytes` up to `length` with what `source` holds from `position` on.
fn survey_and_load(
    mut bytes: Vec<u8>,
    mut survey: Survey,
    mut source: impl Read + Seek,
    position: u64,
    length: usize,
) -> Result<Vec<u8>, Stop> {
    bytes.truncate(length);
    let missing = length - bytes.len();

    source.seek(SeekFrom::Start(position))?;
    let (mut rest, mut chunk) = (source.by_ref().take(missing as u64), Vec::new());
    while next_chunk(&mut rest, &mut chunk)? {
        survey.read(&chunk)?;
    }

    source.seek(SeekFrom::Start(position))?;
    bytes.reserve_exact(missing);
    source.take(missing as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns whether there was one.
fn next_chunk(source: impl Read, chunk: &mut Vec<u8>) -> io::Result<bool> {
    chunk.clear();
    Ok(source.take(CHUNK_BYTES).read_to_end(chunk)? > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert!(read_within_limits(io::Cursor::new(&file)).unwrap().unwrap() == rle);
        assert!(read_within_limits(Pipe(&file[..])).unwrap().unwrap() == rle);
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
            assert_eq!(read_within_limits(source).unwrap(), Err(fault), "{start}");
        }
    }
}
