//! Every sound of the game, as samples. All are synthesised, and all their pitches are in one pentatonic scale.

mod clip;
mod cue;
mod music;
mod note;
mod playing;
#[cfg(test)]
mod tests;

pub use clip::{Clip, SAMPLE_RATE};
pub use cue::{Cue, Size};
pub use music::Layer;
pub use playing::PlayingCues;
