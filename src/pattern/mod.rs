//! Patterns as values, the file formats that hold them, and the built-in library.

mod apgcode;
mod decode;
mod error;
pub mod library;
mod life_1_0x;
mod lines;
mod macrocell;
mod plaintext;
mod rle;
mod sink;
#[cfg(test)]
mod tests;

pub use decode::{MAX_FILE_BYTES, decode};
pub use error::{Fault, PatternError};
use lines::Lines;

use crate::life::{Area, Board, Cell, PlaneFull, RuleSpec, Shape, Universe};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub shape: Shape,
    pub spec: RuleSpec,
    pub generation: u64,
    pub notes: Notes,
}

/// What a file says about its pattern, as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    /// More than any published pattern has. The rest is dropped, so that comments cannot exhaust memory.
    const MAX_COMMENTS: usize = 20_000;

    fn comment(&mut self, text: &str) {
        if self.comments.len() < Self::MAX_COMMENTS {
            self.comments.push(printable(text.strip_prefix(' ').unwrap_or(text)));
        }
    }

    fn set_name(&mut self, text: &str) {
        match (&self.name, text.trim()) {
            (_, "") => {}
            (None, name) => self.name = Some(printable(name)),
            (Some(_), other) => self.comment(other),
        }
    }
}

fn printable(text: &str) -> String {
    const MAX_LENGTH: usize = 2000;
    text.chars().take(MAX_LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Plaintext,
}

impl Format {
    pub fn for_extension(extension: Option<&str>) -> Self {
        if extension.is_some_and(|text| text.eq_ignore_ascii_case("cells")) { Format::Plaintext } else { Format::Rle }
    }
}

/// A reader answers `None` when the text is not in its format.
type Reading = Option<Result<Pattern, PatternError>>;

impl Pattern {
    pub fn of(universe: &Universe, notes: Notes) -> Self {
        Self { shape: universe.board.shape(), spec: universe.spec(), generation: universe.generation, notes }
    }

    pub fn to_universe(&self) -> Result<Universe, PlaneFull> {
        let board = Board::with_shape(self.spec.surface, &self.shape)?;
        Ok(Universe { board, rule: self.spec.rule, generation: self.generation })
    }

    /// Reads any of the formats, telling them apart by content.
    pub fn parse(text: &str) -> Result<Self, PatternError> {
        let plain = parse_plain(text);
        if plain.as_ref().is_ok_and(|pattern| !pattern.shape.is_empty()) {
            return plain;
        }
        let from_html = lines::flatten_html(text).and_then(|flattened| parse_plain(&flattened).ok());
        from_html.filter(|pattern| !pattern.shape.is_empty()).map_or(plain, Ok)
    }

    pub fn to_rle(&self) -> String {
        rle::write(self)
    }

    pub fn to_text(&self, format: Format) -> Result<String, PatternError> {
        match format {
            Format::Rle => Ok(self.to_rle()),
            Format::Plaintext => plaintext::write(self),
        }
    }

    /// For formats that give no position: on a bounded surface, the pattern goes in the middle.
    fn centred_if_bounded(mut self) -> Self {
        if self.spec.surface.area().is_some() {
            self.shape = self.shape.centred_on(Cell::default());
        }
        self
    }

    fn bounds(&self) -> Area {
        self.shape.bounds().unwrap_or_default()
    }
}

fn parse_plain(text: &str) -> Result<Pattern, PatternError> {
    // The formats with a clear mark go first, then those that must be recognised by their looks.
    const READERS: [fn(Lines) -> Reading; 7] = [
        macrocell::read,
        life_1_0x::read_marked,
        rle::read_with_header,
        rle::read_bare,
        plaintext::read,
        apgcode::read,
        life_1_0x::read_bare,
    ];
    let lines = Lines::new(text)?;
    READERS.iter().find_map(|read| read(lines.clone())).unwrap_or_else(|| {
        let first = lines.clone().find(|line| line.is_content());
        Err(first.map_or(Fault::Empty.into(), |line| line.error(Fault::NotAPattern(crate::text::excerpt(line.text)))))
    })
}
