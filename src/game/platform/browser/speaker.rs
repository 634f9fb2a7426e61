//! Web Audio mixes on a thread of its own, so a slow frame does not make it crackle.

use super::page;
use crate::{
    game::platform::speaker::{EASE, FADE, Output},
    sound::{Clip, Layer, SAMPLE_RATE},
};

pub struct WebAudio;

impl Output for WebAudio {
    fn is_live(&self) -> bool {
        page::is_audible()
    }

    fn play(&mut self, clip: &Clip, gain: f32, pan: f32) {
        page::play(clip.samples(), SAMPLE_RATE, gain, pan);
    }

    fn fade_loop(&mut self, layer: Layer, clip: &Clip, gain: f32) {
        page::fade_loop(layer as u32, clip.samples(), SAMPLE_RATE, gain, FADE);
    }

    fn set_volume(&mut self, gain: f32) {
        page::set_volume(gain, EASE);
    }
}
