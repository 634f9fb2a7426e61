//! Notes mixed into samples.

use std::{sync::Arc, time::Duration};

use super::note::Note;

/// The samples per second. No sound has a pitch near half of this, so nothing aliases.
pub const SAMPLE_RATE: u32 = 32_000;
/// The delay in seconds and the level of each echo. The echoes make a cue sound as if it were in a room.
const ECHOES: [(f32, f32); 3] = [(0.083, 0.18), (0.191, 0.11), (0.317, 0.06)];

/// The samples of a mono sound.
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

    /// Mixes a loop. Notes that last past its end wrap round to its start, so that it repeats without a click.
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

    /// Returns the highest peak from `time` to the end of the clip.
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
