use std::{f32::consts::TAU, time::Duration};

use proptest::prelude::*;

use super::{
    note::{SCALE, TONIC},
    *,
};
use crate::{duel::Arena, pieces::Piece, puzzle::reactions::Effect};

fn cues() -> Vec<Cue> {
    let plain = [Cue::Click, Cue::Block, Cue::Contact, Cue::Danger, Cue::Fall, Cue::Win, Cue::Loss, Cue::End];
    let reactions = [Effect::Vanish, Effect::Eat, Effect::Turn, Effect::Back].map(Cue::Reaction);
    let fleet = [Cue::Purge, Cue::Tide, Cue::Feat];
    let launches = Vec::from_iter(Arena::fleet().ships().into_iter().map(Cue::Launch));
    [&plain[..], &fleet, &reactions, &Size::ALL.map(Cue::Explosion), &launches].concat()
}

/// Measures the worst click by the sixth difference, which keeps only the highest pitches. A jump of 1 measures 1.
fn sharpest_edge(samples: &[f32]) -> f32 {
    let differences =
        (0..6).fold(samples.to_vec(), |all: Vec<f32>, _| all.windows(2).map(|pair| pair[1] - pair[0]).collect());
    differences.into_iter().fold(0.0, |most: f32, difference| most.max(difference.abs())) / 10.0
}

/// Returns the strongest pitch in semitones from the tonic, found by a Fourier sum for each semitone.
fn strongest_pitch(clip: &Clip) -> i32 {
    let power = |semitones: i32| {
        let turn = f64::from(TAU * TONIC * (semitones as f32 / 12.0).exp2()) / f64::from(SAMPLE_RATE);
        let terms = (0..).zip(clip.samples()).map(|(index, &sample)| (turn * index as f64, f64::from(sample)));
        let (sin, cos) = terms.fold((0.0, 0.0), |(sin, cos), (at, x)| (sin + x * at.sin(), cos + x * at.cos()));
        f64::hypot(sin, cos)
    };
    (-24..40).map(|semitones| (semitones, power(semitones))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// Counts the zero crossings in the first 0.2 s. This says how high a sound is, even if it is noise.
fn crossings(clip: &Clip) -> usize {
    clip.samples()[..SAMPLE_RATE as usize / 5].windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
}

#[test]
fn every_cue_is_audible_and_its_own_and_has_no_click() {
    let clips: Vec<_> = cues().into_iter().map(|cue| (cue, cue.clip())).collect();
    for (index, (cue, clip)) in clips.iter().enumerate() {
        let peak = clip.peak_after(Duration::ZERO);
        assert!((0.05..0.5).contains(&peak), "{cue:?}");
        let edge = sharpest_edge(&[&[0.0; 8], clip.samples(), &[0.0; 8]].concat());
        assert!(edge < peak / 30.0, "{cue:?} has an edge of {edge}");
        assert!(clips[..index].iter().all(|(_, other)| other.samples() != clip.samples()), "{cue:?}");
    }
    let cut_off = [&Cue::Danger.clip().samples()[..1000], &[0.0; 8]].concat();
    assert!(sharpest_edge(&cut_off) > 0.16 / 30.0, "a click must be noticed");
}

#[test]
fn tones_are_in_the_scale_and_larger_things_sound_lower_and_louder() {
    let tones = cues().into_iter().filter(|cue| !matches!(cue, Cue::Explosion(_)));
    for cue in tones {
        assert!(SCALE.contains(&strongest_pitch(&cue.clip()).rem_euclid(12)), "{cue:?}");
    }
    let launches = ["light", "middle", "heavy"].map(|ship| Cue::Launch(Piece::built_in(ship)));
    for cues in [launches, Size::ALL.map(Cue::Explosion)] {
        let clips = cues.map(Cue::clip);
        assert!(clips.is_sorted_by(|a, b| crossings(a) > crossings(b)));
        assert!(clips.is_sorted_by(|a, b| a.peak_after(Duration::ZERO) < b.peak_after(Duration::ZERO)));
    }
}

#[test]
fn the_music_loops_without_a_click_and_grows_with_the_tension() {
    for layer in Layer::ALL {
        let clip = layer.clip();
        assert!(sharpest_edge(&clip.samples().repeat(2)) <= sharpest_edge(clip.samples()), "{layer:?}");
        assert!(SCALE.contains(&strongest_pitch(&clip).rem_euclid(12)), "{layer:?}");
    }
    let layers_at = |tension| Layer::ALL.iter().filter(|layer| layer.gain(tension) > 0.0).count();
    assert_eq!([0.0, 0.5, 1.0].map(layers_at), [1, 2, 3]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(12))]

    #[test]
    fn no_storm_of_cues_clips_or_drowns_the_kill(storm in prop::collection::vec((0..cues().len(), 0..40_u64), 300)) {
        let (cues, mut playing, mut now) = (cues(), PlayingCues::default(), Duration::ZERO);
        let clips: Vec<_> = cues.iter().map(|cue| cue.clip()).collect();
        let mut loudness = vec![music::PEAK; 20 * SAMPLE_RATE as usize];
        let mut small_only = PlayingCues::default();
        for (index, wait) in storm {
            now += Duration::from_millis(wait);
            let (cue, clip) = (cues[index], &clips[index]);
            let gain = playing.admit(cue, clip, now).unwrap_or(0.0);
            let from = (now.as_secs_f32() * SAMPLE_RATE as f32) as usize;
            loudness[from..].iter_mut().zip(clip.samples()).for_each(|(sum, sample)| *sum += gain * sample.abs());
            if !matches!(cue, Cue::Fall | Cue::Win | Cue::Loss | Cue::End) {
                small_only.admit(cue, clip, now);
            }
        }
        prop_assert!(loudness.iter().all(|&sum| sum < 1.0));
        for cue in [Cue::Fall, Cue::Win] {
            prop_assert!(small_only.admit(cue, &cue.clip(), now).is_some());
        }
    }
}
