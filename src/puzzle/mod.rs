//! Puzzles: pieces from a hand go on a small board at generation 0, and then Life must meet some goals by itself.

pub mod campaign;
pub mod daily;
pub mod guide;
pub mod level;
pub mod reactions;
pub mod referee;
pub mod run;
pub mod snaps;
#[cfg(test)]
mod tests;
pub mod trial;
