//! Notes mixed into samples.

use std::{sync::Arc, time::Duration};

use super::note::Note;

/// Nothing that is played comes near half of this.
pub const SAMPLE_RATE: u32 = 32_000;
/// Each with its delay in seconds, and its level. They give a sense of room.
const ECHOES: [(f32, f32); 3] = [(0.083, 0.18), (0.191, 0.11), (0.317, 0.06)];

/// One channel.
#[derive(Clone)]
pub struct Clip(Arc<[f32]>);

impl Clip {
    pub(super) fn dry(notes: &[Note], peak: f32) -> Self {
        Self::scaled(mix(notes), peak)
    }

    pub(super) fn echoing(notes: &[Note], peak: f32) -> Self {
        let dry = mix(notes);
        let mut wet = dry.clone();
        for (delay, level) in ECHOES {
            add(&mut wet, delay, dry.iter().map(|sample| level * sample));
        }
        Self::scaled(wet, peak)
    }

    /// What rings on past the end comes in at the start, so there is no seam.
    pub(super) fn looping(notes: &[Note], seconds: f32, peak: f32) -> Self {
        let mut samples = vec![0.0; index_at(seconds)];
        for lap in mix(notes).chunks(samples.len()) {
            add(&mut samples, 0.0, lap.iter().copied());
        }
        Self::scaled(samples, peak)
    }

    pub fn samples(&self) -> &[f32] {
        &self.0
    }

    /// The loudest that it still gets.
    pub fn peak_after(&self, time: Duration) -> f32 {
        peak_of(self.0.get(index_at(time.as_secs_f32())..).unwrap_or_default())
    }

    fn scaled(samples: Vec<f32>, peak: f32) -> Self {
        let factor = peak / peak_of(&samples);
        Self(samples.into_iter().map(|sample| factor * sample).collect())
    }
}

fn mix(notes: &[Note]) -> Vec<f32> {
    let mut samples = Vec::new();
    for note in notes {
        add(&mut samples, note.start, note.samples().into_iter());
    }
    samples
}

fn add(samples: &mut Vec<f32>, start: f32, more: impl ExactSizeIterator<Item = f32>) {
    let start = index_at(start);
    samples.resize(samples.len().max(start + more.len()), 0.0);
    samples[start..].iter_mut().zip(more).for_each(|(sample, added)| *sample += added);
}

fn index_at(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

fn peak_of(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}
