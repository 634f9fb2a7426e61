//! A backend for `kira` that plays whenever there is a device. kira's own stays silent once the last one has gone.

use std::{
    convert::Infallible,
    error::Error,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::log::debug;
use kira::backend::{Backend, Renderer};

use crate::{game::platform::locked, sound::SAMPLE_RATE};

const LONGEST_CUE_SECONDS: usize = 4;

pub type DeviceError = Box<dyn Error>;

#[derive(Clone)]
pub struct Reconnecting {
    /// Plays through a device for as long as it can.
    pub play: fn(&Mix) -> Result<Infallible, DeviceError>,
    pub retry: Duration,
    pub is_live: Arc<AtomicBool>,
}

/// The mixer's output, from which a device takes its samples.
#[derive(Clone)]
pub struct Mix {
    renderer: Arc<Mutex<Renderer>>,
    is_live: Arc<AtomicBool>,
}

impl Mix {
    pub fn connect(&self, sample_rate: u32) {
        locked(&self.renderer).on_change_sample_rate(sample_rate);
        self.is_live.store(true, Ordering::Relaxed);
        debug!("connected to the sound server");
    }

    /// Fills a buffer with the next samples, with the channels interleaved.
    pub fn fill(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = locked(&self.renderer);
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }
}

impl Backend for Reconnecting {
    type Settings = Self;
    type Error = Infallible;

    fn setup(settings: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((settings, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        let Self { play, retry, is_live } = self.clone();
        let mix = Mix { renderer: Arc::new(Mutex::new(renderer)), is_live };
        thread::spawn(move || {
            // The thread ends once the mixer is dropped, since the mixer holds the other copies of the flag.
            while Arc::strong_count(&mix.is_live) > 1 {
                let Err(cause) = play(&mix);
                if mix.is_live.swap(false, Ordering::Relaxed) {
                    debug!("the sound server has gone: {cause}");
                    // Discard the rest of the cues that were playing, so that they are not heard on reconnecting.
                    locked(&mix.renderer).on_change_sample_rate(SAMPLE_RATE);
                    mix.fill(&mut vec![0.0; LONGEST_CUE_SECONDS * SAMPLE_RATE as usize], 1);
                }
                thread::sleep(retry);
            }
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::platform::{desktop::mixer::Mixer, speaker::SoundOutput},
        sound::Cue,
    };

    static IS_PLUGGED_IN: AtomicBool = AtomicBool::new(false);
    static HAS_HEARD: AtomicBool = AtomicBool::new(false);

    fn headphones(mix: &Mix) -> Result<Infallible, DeviceError> {
        let is_plugged_in = || IS_PLUGGED_IN.load(Ordering::Relaxed).then_some(()).ok_or("unplugged");
        is_plugged_in()?;
        mix.connect(44_100);
        loop {
            let mut samples = [0.0; 512];
            mix.fill(&mut samples, 2);
            HAS_HEARD.fetch_or(samples.iter().any(|sample| sample.abs() > 0.01), Ordering::Relaxed);
            is_plugged_in()?;
            thread::yield_now();
        }
    }

    #[test]
    fn sound_comes_with_the_device_and_comes_back_with_it() {
        let until = |condition: &dyn Fn() -> bool| {
            assert!((0..30_000).any(|_| condition() || {
                thread::sleep(Duration::from_millis(1));
                false
            }));
        };
        let backend = Reconnecting { play: headphones, retry: Duration::from_millis(1), is_live: Arc::default() };
        let mut mixer = Mixer::<Reconnecting>::new(backend.clone(), backend.is_live).unwrap();
        for _ in 0..2 {
            until(&|| !mixer.is_live());
            HAS_HEARD.store(false, Ordering::Relaxed);
            IS_PLUGGED_IN.store(true, Ordering::Relaxed);
            until(&|| mixer.is_live());
            mixer.play(&Cue::Block.clip(), 1.0, 0.0);
            until(&|| HAS_HEARD.load(Ordering::Relaxed));
            IS_PLUGGED_IN.store(false, Ordering::Relaxed);
        }
    }
}
