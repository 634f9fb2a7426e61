//! Users' files, for the terminal and the window alike. A document is a name and bytes; only `disk` and
//! `rule_folders` know of paths.

mod archive;
mod backup;
pub mod contents;
pub mod disk;
mod document;
mod error;
mod kind;
pub mod link;
pub mod rule_folders;

pub use backup::Backup;
pub use document::{Document, NamedBytes, pattern_bytes};
pub use error::FileError;
pub use kind::{FileKind, format_extension, is_named_as_a_pattern};
