//! Plays the mix through PulseAudio or PipeWire, whenever one of them is there.

use std::{
    convert::Infallible,
    fs,
    io::{self, BufReader},
    os::unix::net::UnixStream,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::log::debug;
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CreatePlaybackStreamReply, PlaybackStreamParams, Prop, Props,
    ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
    stream::{BufferAttr, StreamFlags},
};

use crate::sound::SAMPLE_RATE;

const CHANNELS: u8 = 2;
const BYTES_A_SECOND: u32 = SAMPLE_RATE * CHANNELS as u32 * size_of::<f32>() as u32;
/// In bytes: 60 ms. With less, a busy frame makes it crackle.
const LATENCY: u32 = BYTES_A_SECOND / 1000 * 60;
const RETRY: Duration = Duration::from_secs(2);
/// In seconds. No cue is longer.
const LONGEST_RING: usize = 4;

/// It says whether it is connected.
pub struct Pulse(Arc<AtomicBool>);

impl Backend for Pulse {
    type Settings = Arc<AtomicBool>;
    type Error = Infallible;

    fn setup(is_live: Self::Settings, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(is_live), SAMPLE_RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), Infallible> {
        let is_live = self.0.clone();
        thread::spawn(move || {
            loop {
                let Err(cause) = play(&mut renderer, &is_live);
                if is_live.swap(false, Ordering::Relaxed) {
                    debug!("the sound server has gone: {cause}");
                    // Or what was sounding would be heard when it comes back.
                    render(&mut renderer, LONGEST_RING * BYTES_A_SECOND as usize);
                }
                thread::sleep(RETRY);
            }
        });
        Ok(())
    }
}

/// The server sets the pace, by asking for more.
fn play(renderer: &mut Renderer, is_live: &AtomicBool) -> Result<Infallible, ProtocolError> {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream_params()))?;
    is_live.store(true, Ordering::Relaxed);
    debug!("connected to the sound server");
    let mut wanted = stream.requested_bytes;
    loop {
        if wanted > 0 {
            let samples = render(renderer, wanted.min(BYTES_A_SECOND) as usize);
            protocol::write_memblock(server.socket.get_mut(), stream.channel, bytemuck::cast_slice(&samples), 0)?;
        }
        wanted = match protocol::read_command_message(&mut server.socket, server.version)?.1 {
            Command::Request(request) => request.length,
            Command::PlaybackStreamKilled(_) => return Err(io::Error::other("its device was removed").into()),
            _ => 0,
        };
    }
}

fn render(renderer: &mut Renderer, bytes: usize) -> Vec<f32> {
    let mut samples = vec![0.0; bytes / size_of::<[f32; CHANNELS as usize]>() * usize::from(CHANNELS)];
    renderer.on_start_processing();
    renderer.process(&mut samples, CHANNELS.into());
    samples
}

fn stream_params() -> PlaybackStreamParams {
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: CHANNELS, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length: LATENCY, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: named(Prop::MediaName),
        ..PlaybackStreamParams::default()
    }
}

fn named(prop: Prop) -> Props {
    let mut props = Props::new();
    props.set(prop, c"Beaconfall");
    props
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect() -> Result<Self, ProtocolError> {
        let path = pulseaudio::socket_path_from_env().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let mut server = Self { socket: BufReader::new(UnixStream::connect(path)?), version: protocol::MAX_VERSION };
        // A server that needs no cookie still wants one of the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok()).unwrap_or(vec![0; 256]);
        let auth = AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.ask::<AuthReply>(Command::Auth(auth))?.version.min(server.version);
        server.ask::<SetClientNameReply>(Command::SetClientName(named(Prop::ApplicationName)))?;
        Ok(server)
    }

    fn ask<Reply: protocol::CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}
