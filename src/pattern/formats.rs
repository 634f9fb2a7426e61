//! Picks the format to read a text as, or to write a pattern in.

use super::{
    Fault, Pattern, PatternError, Reading, Unlinked, apgcode, life_1_0x,
    lines::{self, Lines},
    macrocell, mcell, plaintext, rle, script,
};
use crate::{life::LiveCells, text::excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
    Macrocell,
}

impl Format {
    /// The extension must be in lower case.
    pub fn for_extension(extension: Option<&str>) -> Self {
        match extension {
            Some("cells") => Format::Plaintext,
            Some("mc") => Format::Macrocell,
            _ => Format::Rle,
        }
    }
}

impl Unlinked {
    /// Reads any of the formats, telling them apart by content.
    pub fn parse(text: &str) -> Result<Self, PatternError> {
        let plain = parse_plain(text);
        if plain.as_ref().is_ok_and(|pattern| !pattern.cells.is_empty()) {
            return plain.map(Self);
        }
        let from_html = lines::flatten_html(text).and_then(|flattened| parse_plain(&flattened).ok());
        from_html.filter(|pattern| !pattern.cells.is_empty()).map_or(plain, Ok).map(Self)
    }
}

impl From<Pattern> for Unlinked {
    fn from(pattern: Pattern) -> Self {
        Self(pattern)
    }
}

impl Pattern {
    /// Reads a pattern whose rule is built in, or is carried in its text.
    pub fn parse(text: &str) -> Result<Self, PatternError> {
        Unlinked::parse(text)?.link(None)
    }

    /// Returns RLE, which every program reads, unless the pattern is a large tree.
    pub fn usual_format(&self) -> Format {
        match &self.cells {
            LiveCells::Tree(tree) if tree.is_large() => Format::Macrocell,
            _ => Format::Rle,
        }
    }

    #[cfg(test)]
    pub fn to_rle(&self) -> String {
        rle::write(self).unwrap()
    }

    /// Refuses what could not be read again.
    pub fn to_text(&self, format: Format) -> Result<String, PatternError> {
        match format {
            Format::Rle => rle::write(self),
            Format::Macrocell => macrocell::write(self),
            Format::Plaintext => plaintext::write(self),
        }
    }
}

fn parse_plain(text: &str) -> Result<Pattern, PatternError> {
    // The formats with a clear mark go first, then those that must be recognised by their looks.
    const READERS: [fn(Lines) -> Reading; 9] = [
        script::refuse,
        mcell::read,
        macrocell::read,
        life_1_0x::read_marked,
        rle::read_with_header,
        rle::read_bare,
        plaintext::read,
        apgcode::read,
        life_1_0x::read_bare,
    ];
    let lines = Lines::new(text)?;
    // A rule that follows RLE may quote a pattern in any format.
    let before_rule = memchr::memmem::find(text.as_bytes(), b"@RULE").map_or("", |end| &text[..end]);
    let readers = if Lines::without_limit(before_rule).any(rle::is_header) {
        &[rle::read_with_header as _][..]
    } else {
        &READERS
    };
    readers.iter().find_map(|read| read(lines.clone())).unwrap_or_else(|| Err(why_not_a_pattern(lines)))
}

fn why_not_a_pattern(lines: Lines) -> PatternError {
    for line in lines {
        if line.text.starts_with("@RULE") {
            return Fault::OtherFile("a rule").into();
        } else if line.is_content() {
            return line.error(Fault::NotAPattern(excerpt(line.text)));
        }
    }
    Fault::Empty.into()
}
