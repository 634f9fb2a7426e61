//! The music that loops during a match. More of its layers come in as the tension rises.

use super::{Clip, cue::tune, note::Timbre::*};

/// The highest peak that all the layers can reach together.
pub(super) const PEAK: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Drone,
    Heartbeat,
    Shimmer,
}

impl Layer {
    pub const ALL: [Layer; 3] = [Layer::Drone, Layer::Heartbeat, Layer::Shimmer];

    pub fn clip(self) -> Clip {
        match self {
            Layer::Drone => {
                let swell = Round.note(0, 6.0).swelling(3.0);
                let notes = [tune(swell, 3.0, &[-5, -2, -4, -2]), tune(swell.level(0.4).at(1.5), 3.0, &[3, 0, 2, 1])];
                Clip::looping(&notes.concat(), 12.0, 0.35 * PEAK)
            }
            Layer::Heartbeat => {
                let beat = Reed.note(-5, 0.25).swelling(0.012);
                Clip::looping(&[beat, beat.at(3.0 / 11.0).level(0.65)], 0.9, 0.45 * PEAK)
            }
            Layer::Shimmer => {
                let steps = [10, 8, 11, 8, 10, 8, 12, 8, 10, 8, 11, 8, 13, 8, 12, 8];
                Clip::looping(&tune(Bell.note(0, 0.45).swelling(0.015), 0.15, &steps), 2.4, 0.2 * PEAK)
            }
        }
    }

    /// Returns the layer's gain at a tension. Both the tension and the gain are from 0 to 1.
    pub fn gain(self, tension: f32) -> f32 {
        let (silent, full) = match self {
            Layer::Drone => (-1.0, 0.6),
            Layer::Heartbeat => (0.3, 0.7),
            Layer::Shimmer => (0.6, 1.0),
        };
        ((tension - silent) / (full - silent)).clamp(0.0, 1.0)
    }
}
