//! From a file's bytes to text: gzip, byte-order marks and encodings.

use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::Fault;

/// Applies before and after decompression.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// Room for the largest pattern that we write, so that whatever is saved opens again.
const MAX_SAVED_BYTES: usize = 400 << 20;

const GZIP_MARK: &[u8] = b"\x1f\x8b";
const OTHER_FILES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a zip archive"),
    (b"\x89PNG", "a picture"),
    (b"GIF8", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"%PDF", "a PDF document"),
];

/// How large a file that starts like this may be.
pub fn size_limit(start: &[u8]) -> usize {
    if start.starts_with(b"#CXRLE") { MAX_SAVED_BYTES } else { MAX_FILE_BYTES }
}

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
    let text = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => utf_32(&bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => utf_32(&bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => transcode(&bytes, UTF_16LE)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => transcode(&bytes, UTF_16BE)?,
        _ => String::from_utf8(bytes).or_else(|error| transcode(error.as_bytes(), WINDOWS_1252))?,
    };
    Ok(if text.starts_with('\u{feff}') { text.trim_start_matches('\u{feff}').to_owned() } else { text })
}

fn transcode(bytes: &[u8], encoding: &'static Encoding) -> Result<String, Fault> {
    // Text can triple on its way to UTF-8, so the limit counts that too.
    if bytes.len() + 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count() > MAX_FILE_BYTES {
        return Err(Fault::TooManyBytes(MAX_FILE_BYTES));
    }
    Ok(encoding.decode(bytes).0.into_owned())
}

fn utf_32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter();
    units.map(|&bytes| char::from_u32(unit(bytes)).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
