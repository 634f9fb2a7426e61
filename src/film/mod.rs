//! Animated GIFs, drawn on the processor so that they need no display.

mod boards;
mod duel;
mod reel;

pub use boards::{ANT_COLOURS, film_ant, film_life};
pub use duel::{DuelCut, film_duel};
pub use reel::Progress;
