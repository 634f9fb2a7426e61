//! Animated GIFs, drawn on the processor so that they need no display.

mod boards;
mod duel;
mod encoder;
mod glow;
mod object;
mod puzzle;
mod trails;

pub use boards::{film_ant, film_life};
pub use duel::film_duel;
pub use encoder::Film;
pub use object::ObjectFilm;
pub use puzzle::film_puzzle;
