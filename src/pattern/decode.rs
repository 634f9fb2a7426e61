//! Turns a file's bytes, which may be gzipped, into text.

use std::{borrow::Cow, io::Read};

use flate2::read::MultiGzDecoder;

use super::{Fault, rle::large::size_limit};

/// The limit on a file's size, both before and after decompression.
pub const MAX_FILE_BYTES: usize = 32 << 20;
const GZIP_MARK: &[u8] = b"\x1f\x8b";
const OTHER_FILES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a zip archive"),
    (b"\x89PNG", "a picture"),
    (b"GIF8", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"%PDF", "a PDF document"),
];

pub fn decode(mut bytes: Vec<u8>) -> Result<String, Fault> {
    let limit = size_limit(&bytes);
    // Browsers sometimes compress a .gz download once more.
    for _ in 0..2 {
        if bytes.starts_with(GZIP_MARK) && bytes.len() <= MAX_FILE_BYTES {
            let mut inflated = Vec::new();
            let mut decoder = MultiGzDecoder::new(&bytes[..]).take(MAX_FILE_BYTES as u64 + 1);
            decoder.read_to_end(&mut inflated).map_err(|_| Fault::DamagedGzip)?;
            bytes = inflated;
        }
    }
    if bytes.len() > limit {
        return Err(Fault::TooManyBytes(limit));
    }
    if let Some((_, kind)) = OTHER_FILES.iter().find(|(mark, _)| bytes.starts_with(mark)) {
        return Err(Fault::OtherFile(kind));
    }
    let mut text = match encoding_rs::UTF_8.decode(&bytes).0 {
        // A file may be 400 MB, so text that came through unchanged keeps its buffer.
        Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).expect("it was just decoded"),
        text => text.into_owned(),
    };
    // Some programs pad text with NULs. Any other NUL outside a comment would let garbled text pass for cells.
    text.truncate(text.trim_end_matches('\0').len());
    let is_garbled = |line: &str| line.contains('\0') && !line.starts_with(['#', '!']);
    if text.contains('\0') && text.split(['\n', '\r']).any(is_garbled) {
        return Err(Fault::NotUtf8);
    }
    // Decoding can make the text three times as long as the file.
    if text.len() > limit { Err(Fault::TooManyBytes(limit)) } else { Ok(text) }
}
