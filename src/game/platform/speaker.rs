//! Sound output. Without a device the game plays on in silence.

use bevy::prelude::*;

use crate::sound::{Clip, Layer};

/// How many seconds a change of volume takes. A sudden change would click.
pub(super) const VOLUME_FADE: f32 = 0.05;
/// How many seconds a loop takes to fade in or out.
pub(super) const LOOP_FADE: f32 = 0.8;

/// A device that plays clips. Every gain is from 0 to 1.
pub trait SoundOutput: Send + Sync + 'static {
    /// Whether what is played now would reach a device.
    fn is_live(&self) -> bool;
    /// `pan` goes from -1, on the left, to 1. Neither channel gets more than `gain`.
    fn play(&mut self, clip: &Clip, gain: f32, pan: f32);
    /// Fades a loop to a gain. The loop starts if it is not playing, and stops at a gain of 0.
    fn fade_loop(&mut self, layer: Layer, clip: &Clip, gain: f32);
    fn set_volume(&mut self, gain: f32);
}

#[derive(Resource, Deref, DerefMut)]
pub struct Speaker(Box<dyn SoundOutput>);

impl Speaker {
    pub fn new(output: impl SoundOutput) -> Self {
        Self(Box::new(output))
    }
}
