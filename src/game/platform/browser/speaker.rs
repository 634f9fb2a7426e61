//! Web Audio mixes on a thread of its own, so a slow frame does not make it crackle.

use super::page;
use crate::{
    game::platform::speaker::{LOOP_FADE, SoundOutput, VOLUME_FADE},
    sound::{Clip, Layer, SAMPLE_RATE},
};

pub struct WebAudio;

impl SoundOutput for WebAudio {
    fn is_live(&self) -> bool {
        page::is_audible()
    }

    fn play(&mut self, clip: &Clip, gain: f32, pan: f32) {
        page::play(clip.samples(), SAMPLE_RATE, gain, pan);
    }

    fn fade_loop(&mut self, layer: Layer, clip: &Clip, gain: f32) {
        page::fade_loop(layer as u32, clip.samples(), SAMPLE_RATE, gain, LOOP_FADE);
    }

    fn set_volume(&mut self, gain: f32) {
        page::set_volume(gain, VOLUME_FADE);
    }
}
