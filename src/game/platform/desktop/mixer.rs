//! Mixes clips on the desktop, with `kira`.

use std::{
    collections::HashMap,
    f32::consts::FRAC_1_SQRT_2,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use kira::{
    AudioManager, Decibels, Frame, Tween,
    backend::Backend,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
};

use crate::{
    game::platform::speaker::{LOOP_FADE, SoundOutput, VOLUME_FADE},
    sound::{Clip, Layer, SAMPLE_RATE},
};

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    loops: HashMap<Layer, StaticSoundHandle>,
    is_live: Arc<AtomicBool>,
}

impl<B: Backend> Mixer<B> {
    pub fn new(backend_settings: B::Settings, is_live: Arc<AtomicBool>) -> Option<Self> {
        let settings = kira::AudioManagerSettings {
            backend_settings,
            capacities: Default::default(),
            main_track_builder: Default::default(),
            internal_buffer_size: 128,
        };
        Some(Self { manager: AudioManager::new(settings).ok()?, loops: HashMap::new(), is_live })
    }
}

impl<B: Backend + Send + Sync + 'static> SoundOutput for Mixer<B> {
    fn is_live(&self) -> bool {
        self.is_live.load(Ordering::Relaxed)
    }

    fn play(&mut self, clip: &Clip, gain: f32, pan: f32) {
        // The gain is cut because kira makes the panned side louder. Playing fails only if the mixer is full.
        let _ = self.manager.play(sound(clip).volume(decibels(gain * FRAC_1_SQRT_2)).panning(pan));
    }

    fn fade_loop(&mut self, layer: Layer, clip: &Clip, gain: f32) {
        if gain == 0.0 {
            self.loops.remove(&layer).iter_mut().for_each(|playing| playing.stop(over(LOOP_FADE)));
        } else if let Some(playing) = self.loops.get_mut(&layer) {
            playing.set_volume(decibels(gain), over(LOOP_FADE));
        } else {
            let started =
                self.manager.play(sound(clip).loop_region(..).volume(decibels(gain)).fade_in_tween(over(LOOP_FADE)));
            self.loops.extend(started.map(|playing| (layer, playing)));
        }
    }

    fn set_volume(&mut self, gain: f32) {
        self.manager.main_track().set_volume(decibels(gain), over(VOLUME_FADE));
    }
}

fn sound(clip: &Clip) -> StaticSoundData {
    let frames = clip.samples().iter().copied().map(Frame::from_mono).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn over(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}
