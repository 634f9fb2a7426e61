//! Files that the game keeps by itself, and reading and writing in the background.

mod host;
mod jobs;
mod store;

pub use host::Host;
pub(super) use jobs::plugin;
pub use jobs::{Job, finish_jobs};
pub use store::{Folder, Store, Stored, keep};
