//! One note: its pitch, its timbre, and how it swells and dies away.

use std::f32::consts::{PI, TAU};

use rand::RngExt;

use super::SAMPLE_RATE;
use crate::random;

/// The minor pentatonic scale, in semitones. No two of its notes clash, so any sounds can be played together.
pub const SCALE: [i32; 5] = [0, 3, 5, 7, 10];
/// The pitch of step 0 of the scale, in hertz.
pub const TONIC: f32 = 220.0;

#[derive(Clone, Copy)]
pub enum Timbre {
    Round,
    Bell,
    Reed,
    /// Noise below the pitch.
    Rumble,
    /// Noise round the pitch.
    Breath,
}

/// Pitches are steps of the scale, and times are seconds.
#[derive(Clone, Copy)]
pub struct Note {
    pub start: f32,
    timbre: Timbre,
    steps: (i32, i32),
    length: f32,
    attack: f32,
    level: f32,
}

impl Timbre {
    pub fn note(self, step: i32, length: f32) -> Note {
        // An attack of under 5 ms would be heard as a click.
        Note { start: 0.0, timbre: self, steps: (step, step), length, attack: 0.005, level: 1.0 }
    }

    /// Returns the strengths of the first four harmonics, or `None` for noise.
    fn harmonics(self) -> Option<[f32; 4]> {
        match self {
            Timbre::Round => Some([1.0, 0.25, 0.08, 0.0]),
            Timbre::Bell => Some([1.0, 0.35, 0.0, 0.18]),
            Timbre::Reed => Some([1.0, 0.5, 0.35, 0.2]),
            Timbre::Rumble | Timbre::Breath => None,
        }
    }
}

impl Note {
    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub fn on(self, step: i32) -> Self {
        Self { steps: (step, step), ..self }
    }

    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Makes the pitch glide to `step` during the first third of the note.
    pub fn gliding_to(self, step: i32) -> Self {
        Self { steps: (self.steps.0, step), ..self }
    }

    pub fn samples(self) -> Vec<f32> {
        let times = (0..(self.length * SAMPLE_RATE as f32) as usize).map(|index| index as f32 / SAMPLE_RATE as f32);
        let (from, to) = (hertz(self.steps.0), hertz(self.steps.1));
        let turn_at = |time: f32| (to + (from - to) * (1.0 - 3.0 * time / self.length).max(0.0)) / SAMPLE_RATE as f32;
        let shape = times.map(|time| (turn_at(time), self.envelope(time)));
        match self.timbre.harmonics() {
            Some(harmonics) => self.tone(harmonics, shape),
            None => self.noise(shape),
        }
    }

    /// Returns the note's loudness at a time. It rises from 0 to 1 during the attack, and then falls back to 0.
    fn envelope(self, time: f32) -> f32 {
        if time < self.attack {
            return (1.0 - (PI * time / self.attack).cos()) / 2.0;
        }
        let left = (self.length - time) / (self.length - self.attack);
        // A note with a long attack fades as smoothly as it rose, and one with a short attack dies away quickly.
        if self.attack > self.length / 4.0 { (1.0 - (PI * left).cos()) / 2.0 } else { left.powi(3) }
    }

    /// Synthesises a pitched note. For each sample, `shape` gives the advance in cycles and the loudness.
    fn tone(self, [first, second, third, fourth]: [f32; 4], shape: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
        let mut phase = 0.0_f32;
        let sample = |(turn, envelope): (f32, f32)| {
            phase = (phase + turn).fract();
            let (sin, cos) = (TAU * phase).sin_cos();
            let (sin_2, cos_2) = (2.0 * sin * cos, cos * cos - sin * sin);
            let overtones = second * sin_2 + third * (sin_2 * cos + cos_2 * sin) + fourth * 2.0 * sin_2 * cos_2;
            // Overtones fade first, as on an instrument.
            self.level * envelope * (first * sin + envelope.sqrt() * overtones)
        };
        shape.map(sample).collect()
    }

    fn noise(self, shape: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
        let mut chance = random::stream(self.steps.0 as u64, &[self.start.to_bits().into()]);
        let mut stages = [0.0_f32; 7];
        let sample = |(turn, envelope): (f32, f32)| {
            let (share, mut input) = (1.0 - (-TAU * turn).exp(), chance.random_range(-1.0..1.0));
            for stage in &mut stages {
                *stage += share * (input - *stage);
                input = *stage;
            }
            let filtered = if matches!(self.timbre, Timbre::Breath) { stages[5] - stages[6] } else { stages[6] };
            // A narrow filter lets less noise through, so dividing by the root of its width evens out the loudness.
            self.level * envelope * 3.5 * filtered / share.sqrt()
        };
        shape.map(sample).collect()
    }
}

fn hertz(step: i32) -> f32 {
    let semitones = 12 * step.div_euclid(5) + SCALE[step.rem_euclid(5) as usize];
    TONIC * (semitones as f32 / 12.0).exp2()
}
