//! From a file's bytes to text: gzip, byte-order marks and encodings.

use std::io::Read;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::{
    Fault,
    intake::{MAX_FILE_BYTES, size_limit},
};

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
    let mut text = to_text(bytes);
    // Text can triple on its way to UTF-8.
    if text.len() > limit {
        return Err(Fault::TooManyBytes(limit));
    }
    // The library has no UTF-32, but read as UTF-16 that is the same text with NULs between the letters.
    if text.contains('\0') || text.starts_with('\u{feff}') {
        text.retain(|c| c != '\0' && c != '\u{feff}');
    }
    Ok(text)
}

/// The library goes by the byte-order mark. It needs to be told what to assume where there is none.
fn to_text(bytes: Vec<u8>) -> String {
    let (unmarked, bytes) = match bytes[..] {
        [0, ..] => (UTF_16BE, bytes),
        [_, 0, ..] => (UTF_16LE, bytes),
        _ => match String::from_utf8(bytes) {
            Ok(text) => return text,
            Err(error) => (WINDOWS_1252, error.into_bytes()),
        },
    };
    unmarked.decode(&bytes).0.into_owned()
}
