//! Plays the mix through the default device of Windows or macOS.

use std::{convert::Infallible, sync::mpsc, time::Duration};

use kira::backend::cpal::cpal::{
    self, ErrorKind,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::reconnecting::{DeviceError, Mix};

const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// Plays until the device has gone, or another has become the default.
pub fn play(mix: &Mix) -> Result<Infallible, DeviceError> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or("there is no device")?;
    let config = device.default_output_config()?.config();
    let ((report, errors), own) = (mpsc::channel(), mix.clone());
    let fill = move |samples: &mut [f32], _: &_| own.fill(samples, config.channels);
    let stream = device.build_output_stream(config, fill, move |error| _ = report.send(error), None)?;
    mix.connect(config.sample_rate);
    stream.play()?;
    loop {
        if let Ok(error) = errors.recv_timeout(CHECK_INTERVAL)
            && matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
        {
            return Err(error.into());
        }
        // On macOS the stream follows the default device by itself, and asking for the default makes it crackle.
        if cfg!(windows) && host.default_output_device().and_then(|now| now.id().ok()) != device.id().ok() {
            return Err("another device has become the default".into());
        }
    }
}
