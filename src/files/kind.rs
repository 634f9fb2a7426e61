//! The kinds of file that are written, and what a file's name asks for.

use std::{io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

use super::error::{Cause, FileError};
use crate::pattern::MAX_FILE_BYTES;

/// A name that ends in one of these promises a format, so no other may be written to it.
const PROMISING_EXTENSIONS: [&str; 28] = [
    "rle", "cells", "lif", "life", "mc", "mcl", "rule", "json", "csv", "xls", "xlsx", "gif", "png", "jpg", "jpeg",
    "bmp", "tif", "tiff", "webp", "svg", "pdf", "mp4", "webm", "zip", "bz2", "xz", "zst", "7z",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileKind {
    /// The words for this kind in a message, as in "a pattern cannot be written as .png".
    pub what: &'static str,
    /// The first extension is the default.
    pub extensions: &'static [&'static str],
}

impl FileKind {
    pub const PATTERN: Self = Self { what: "a pattern", extensions: &["rle", "cells", "mc"] };
    /// A pattern that is too large for plaintext.
    pub const WIDE_PATTERN: Self = Self { what: "a pattern this large", extensions: &["rle", "mc"] };
    pub const MANY_STATES: Self = Self { what: "a pattern with more than two states", ..Self::WIDE_PATTERN };
    pub const TREE: Self = Self { extensions: &["mc", "rle"], ..Self::WIDE_PATTERN };
    pub const REPLAY: Self = Self { what: "a replay", extensions: &["json"] };
    pub const LEVEL: Self = Self { what: "a level", extensions: &["json"] };
    pub const ARENA: Self = Self { what: "an arena", extensions: &["json"] };
    pub const DESIGN: Self = Self { what: "a design", extensions: &["json"] };
    pub const SEARCH: Self = Self { what: "a search", extensions: &["json"] };
    pub const BACKUP: Self = Self { what: "a backup", extensions: &["json"] };
    pub const GIF: Self = Self { what: "an animation", extensions: &["gif"] };
    pub const PNG: Self = Self { what: "a picture", extensions: &["png"] };
    pub const CSV: Self = Self { what: "a table", extensions: &["csv"] };

    /// Refuses a name that promises another format.
    pub fn check_name(self, name: impl AsRef<Path>) -> Result<(), FileError> {
        let extension = format_extension(name.as_ref()).unwrap_or_default();
        if self.extensions.contains(&extension.as_str()) || !PROMISING_EXTENSIONS.contains(&extension.as_str()) {
            return Ok(());
        }
        let instead = self.extensions.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" or ");
        Err(FileError::saving(name, Cause::WrongFormat { what: self.what, extension, instead }))
    }
}

fn extension(name: &Path) -> Option<String> {
    Some(name.extension()?.to_string_lossy().to_lowercase())
}

fn asks_for_gzip(name: &Path) -> bool {
    extension(name).is_some_and(|extension| extension == "gz")
}

/// Returns the extension in lower case, ignoring a final `.gz`.
pub fn format_extension(name: &Path) -> Option<String> {
    if asks_for_gzip(name) { extension(name.file_stem()?.as_ref()) } else { extension(name) }
}

pub fn is_named_as_a_pattern(name: &Path) -> bool {
    format_extension(name).is_some_and(|it| ["rle", "cells", "lif", "life", "mc", "mcl"].contains(&it.as_str()))
}

/// Gzips the bytes if the name ends in `.gz`.
pub fn packed(name: &Path, bytes: Vec<u8>) -> Result<Vec<u8>, Cause> {
    if !asks_for_gzip(name) {
        return Ok(bytes);
    } else if bytes.len() > MAX_FILE_BYTES {
        // A gzip file that unpacks to more than this could not be opened again.
        return Err(Cause::TooLargeForGzip);
    }
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&bytes)?;
    Ok(encoder.finish()?)
}
