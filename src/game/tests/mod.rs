//! Tests of the whole app, with no display: real input events go in, and widgets are found by their labels.

mod harness;
mod monkey;
mod shared;

pub use harness::Game;
