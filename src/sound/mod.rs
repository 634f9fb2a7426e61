//! Every sound of the game, as samples. All are synthesised, and all their pitches are in one pentatonic scale.

mod clip;
mod cue;
mod music;
mod note;
#[cfg(test)]
mod tests;
mod voices;

pub use clip::{Clip, SAMPLE_RATE};
pub use cue::{Cue, Size};
pub use music::Layer;
pub use voices::Voices;
