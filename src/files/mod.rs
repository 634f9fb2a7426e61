//! Users' files, for the terminal and the window alike. A document is a name and bytes; only `disk` knows of paths.

mod backup;
pub mod contents;
pub mod disk;
mod document;
mod error;
mod kind;
pub mod link;

pub use backup::Backup;
pub use document::{Document, NamedBytes, pattern_bytes};
pub use error::FileError;
pub use kind::{FileKind, is_named_as_a_pattern};
