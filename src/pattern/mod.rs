//! Patterns as values, the file formats that hold them, and the built-in library.

pub mod apgcode;
pub mod automata;
mod decode;
mod description;
mod error;
mod formats;
pub mod library;
mod life_1_0x;
mod lines;
pub mod macrocell;
mod mcell;
mod notes;
pub mod plaintext;
mod rle;
mod rule_link;
mod script;
mod sink;
#[cfg(test)]
mod tests;
mod value;

pub use decode::{MAX_FILE_BYTES, decode};
pub use error::{Fault, PatternError};
pub use formats::Format;
pub use notes::Notes;
pub use rle::{large::read_within_limits, write_area as area_as_rle};
pub use rule_link::Unlinked;
pub use value::Pattern;
use value::Reading;
