//! Tests of the whole app, with no display: real input events go in, and widgets are found by their labels.

mod backup;
mod harness;
mod history;
mod input;
mod jobs;
mod links;
mod listening;
mod monkey;
mod screen_reader;
mod settings;
mod shared;
mod small_screens;
mod steering;
mod structure;
mod touch;
mod user_work;

pub use harness::{Game, home_with};
pub use listening::Recording;
