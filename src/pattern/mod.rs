//! Patterns as values, the file formats that hold them, and the built-in library.

mod apgcode;
mod decode;
mod error;
mod formats;
pub mod library;
mod life_1_0x;
mod lines;
mod macrocell;
mod plaintext;
mod rle;
mod sink;
#[cfg(test)]
mod tests;
mod value;

pub use decode::{MAX_FILE_BYTES, decode, size_limit};
pub use error::{Fault, PatternError};
pub use formats::Format;
use value::Reading;
pub use value::{Notes, Pattern};
