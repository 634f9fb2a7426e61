//! Decides how loud a new cue may be, so that cues neither pile up nor add up to more than full scale.

use std::time::Duration;

use super::{Clip, Cue, music};

/// A cue may reach the speaker up to this long after its recorded start.
const LATENESS: Duration = Duration::from_millis(80);
/// A cue that would have to be quieter than this is left out.
const LEAST_GAIN: f32 = 0.35;

/// The cues that are sounding.
#[derive(Default)]
pub struct PlayingCues(Vec<PlayingCue>);

struct PlayingCue {
    cue: Cue,
    clip: Clip,
    gain: f32,
    start: Duration,
}

impl PlayingCues {
    /// Starts a cue and returns its gain. Returns `None` if it would be too quiet, or repeats itself too soon.
    pub fn admit(&mut self, cue: Cue, clip: &Clip, now: Duration) -> Option<f32> {
        self.0.retain(|other| other.peak(now) > 0.0 || now < other.start + repeat_delay(other.cue));
        if self.0.iter().any(|other| other.cue == cue && now < other.start + repeat_delay(cue)) {
            return None;
        }
        let room = ceiling(cue) - self.0.iter().map(|other| other.peak(now)).sum::<f32>();
        let gain = Some((room / clip.peak_after(Duration::ZERO)).min(1.0)).filter(|&gain| gain >= LEAST_GAIN)?;
        self.0.push(PlayingCue { cue, clip: clip.clone(), gain, start: now });
        Some(gain)
    }
}

impl PlayingCue {
    fn peak(&self, now: Duration) -> f32 {
        self.gain * self.clip.peak_after(now.saturating_sub(self.start + LATENESS))
    }
}

/// Returns the most that all peaks may add up to when this cue starts. Minor cues leave room for important ones.
fn ceiling(cue: Cue) -> f32 {
    match cue {
        Cue::Win | Cue::Loss | Cue::End => 0.98 - music::PEAK,
        Cue::Fall => 0.72,
        Cue::Danger => 0.54,
        _ => 0.46,
    }
}

/// Returns the time that must pass before the same cue is played again.
fn repeat_delay(cue: Cue) -> Duration {
    Duration::from_millis(match cue {
        Cue::Danger => 1500,
        Cue::Explosion(_) | Cue::Contact | Cue::Fall => 250,
        Cue::Click => 50,
        _ => 90,
    })
}
