//! Plays the mix through PulseAudio or PipeWire.

use std::{
    convert::Infallible,
    fs,
    io::{self, BufReader},
    os::unix::net::UnixStream,
};

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CreatePlaybackStreamReply, PlaybackStreamParams, Prop, Props,
    ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
    stream::{BufferAttr, StreamFlags},
};

use super::reconnecting::{DeviceError, Mix};
use crate::sound::SAMPLE_RATE;

const CHANNELS: u8 = 2;
const BYTES_A_SECOND: u32 = SAMPLE_RATE * CHANNELS as u32 * size_of::<f32>() as u32;
/// The bytes in 60 ms of sound. With a smaller buffer, a busy frame makes the sound crackle.
const LATENCY: u32 = BYTES_A_SECOND / 1000 * 60;

/// Plays until the connection fails. The server sets the pace, by asking for more samples.
pub fn play(mix: &Mix) -> Result<Infallible, DeviceError> {
    let mut server = Server::connect()?;
    let stream: CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream_params()))?;
    mix.connect(SAMPLE_RATE);
    let mut wanted = stream.requested_bytes;
    loop {
        if wanted > 0 {
            let frames = wanted.min(BYTES_A_SECOND) as usize / size_of::<[f32; CHANNELS as usize]>();
            let mut samples = vec![0.0; frames * usize::from(CHANNELS)];
            mix.fill(&mut samples, CHANNELS.into());
            protocol::write_memblock(server.socket.get_mut(), stream.channel, bytemuck::cast_slice(&samples), 0)?;
        }
        wanted = match protocol::read_command_message(&mut server.socket, server.version)?.1 {
            Command::Request(request) => request.length,
            Command::PlaybackStreamKilled(_) => return Err("its device was removed".into()),
            _ => 0,
        };
    }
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
