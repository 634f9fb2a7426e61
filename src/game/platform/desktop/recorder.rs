//! For tests: the real mixer, with its output kept instead of played.

use std::{
    convert::Infallible,
    sync::{Arc, Mutex},
};

use bevy::prelude::*;
use kira::backend::{Backend, Renderer};

use super::mixer::Mixer;
use crate::{game::platform::speaker::Speaker, sound::SAMPLE_RATE};

#[derive(Resource, Clone, Default)]
pub struct Recorder(Arc<Mutex<RecorderState>>);

#[derive(Default)]
struct RecorderState {
    renderer: Option<Renderer>,
    frames: Vec<[f32; 2]>,
}

impl Recorder {
    pub fn plug_in(app: &mut App) {
        let recorder = Self::default();
        let mixer = Mixer::<Self>::new(recorder.clone(), Arc::new(true.into())).unwrap();
        app.insert_resource(Speaker::new(mixer)).insert_resource(recorder).add_systems(First, record);
    }

    /// Returns the left and right samples that were recorded since the last call.
    pub fn take(&self) -> Vec<[f32; 2]> {
        std::mem::take(&mut self.0.lock().unwrap().frames)
    }
}

fn record(recorder: Res<Recorder>, time: Res<Time<Real>>) {
    let RecorderState { renderer: Some(renderer), frames } = &mut *recorder.0.lock().unwrap() else { return };
    let mut new = vec![[0.0; 2]; (time.delta_secs() * SAMPLE_RATE as f32).round() as usize];
    renderer.on_start_processing();
    renderer.process(new.as_flattened_mut(), 2);
    frames.extend(new);
}

impl Backend for Recorder {
    type Settings = Self;
    type Error = Infallible;

    fn setup(recorder: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((recorder, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0.lock().unwrap().renderer = Some(renderer);
        Ok(())
    }
}
