//! Frames of palette colours, drawn and encoded one at a time.

use std::{borrow::Cow, task::Poll};

use crate::{life::Area, look::colours::Rgb};

pub const MAX_FRAMES: u32 = 1000;
/// The time for which a frame is shown, in hundredths of a second.
pub const FRAME_DELAY: u16 = 5;
const LAST_FRAME_DELAY: u16 = 150;
/// Marks the pixels that have not changed since the frame before, which keeps files small.
const UNCHANGED: u8 = 255;
const IN_MEMORY: &str = "a GIF of a sound spec can always be written to memory";

pub struct Picture {
    bounds: Area,
    pixels: Vec<u8>,
}

impl Picture {
    pub(super) fn blank(spec: &Spec) -> Self {
        let bounds = Area::new(0, 0, spec.width, spec.height);
        Self { bounds, pixels: vec![0; bounds.size() as usize] }
    }

    pub(super) fn colours(&self, spec: &Spec) -> Vec<Rgb> {
        self.pixels.iter().map(|&colour| spec.palette[usize::from(colour)]).collect()
    }

    pub fn fill(&mut self, area: Area, colour: u8) {
        let area = area.intersection(self.bounds);
        for y in area.rows() {
            self.pixels[(y * self.bounds.width + area.x) as usize..][..area.width as usize].fill(colour);
        }
    }

    pub fn outline(&mut self, area: Area, colour: u8) {
        for edge in [Area { width: 1, ..area }, Area { x: area.columns().end - 1, width: 1, ..area }] {
            self.fill(edge, colour);
        }
        for edge in [Area { height: 1, ..area }, Area { y: area.rows().end - 1, height: 1, ..area }] {
            self.fill(edge, colour);
        }
    }
}

pub struct Spec {
    /// The width and the height are in pixels, and are at least 1.
    pub width: i64,
    pub height: i64,
    /// The colours, of which there must be fewer than 256. The first is the background.
    pub palette: Vec<Rgb>,
    pub frames: u32,
    pub delay: u16,
}

type Draw = Box<dyn FnMut(&mut Picture) -> Poll<()> + Send>;

/// A GIF that is being drawn and encoded.
pub struct Film {
    spec: Spec,
    encoder: gif::Encoder<Vec<u8>>,
    draw: Draw,
    next: Picture,
    shown: Vec<u8>,
    frames_done: u32,
    last_delay: u16,
}

impl Film {
    /// Creates a film that calls `draw` once for each frame, with a blank picture.
    pub(super) fn new(spec: Spec, mut draw: impl FnMut(&mut Picture) + Send + 'static) -> Self {
        Self::in_parts(spec, move |frame| {
            draw(frame);
            Poll::Ready(())
        })
    }

    /// Creates a film whose frames may be slow to draw. `draw` gets the same picture again until it returns `Ready`.
    pub(super) fn in_parts(mut spec: Spec, draw: impl FnMut(&mut Picture) -> Poll<()> + Send + 'static) -> Self {
        spec.palette.resize(256, [0; 3]);
        let (width, height) = (spec.width as u16, spec.height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, spec.palette.as_flattened()).expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        let shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        let next = Picture::blank(&spec);
        Self { spec, encoder, draw: Box::new(draw), next, shown, frames_done: 0, last_delay: LAST_FRAME_DELAY }
    }

    /// Shows the last frame no longer than the others, for a film that leads back to its start.
    pub(super) fn without_a_pause(self) -> Self {
        Self { last_delay: self.spec.delay, ..self }
    }

    pub fn frames(&self) -> u32 {
        self.spec.frames
    }

    pub fn frames_done(&self) -> u32 {
        self.frames_done
    }

    pub fn is_complete(&self) -> bool {
        self.frames_done >= self.spec.frames
    }

    pub fn add_frame(&mut self) {
        let before = self.frames_done;
        while self.frames_done == before {
            self.work_on();
        }
    }

    /// Draws the next part of a frame, and encodes the frame if that completes it.
    pub fn work_on(&mut self) {
        let Spec { width, height, delay, .. } = self.spec;
        if (self.draw)(&mut self.next).is_pending() {
            return;
        }
        self.frames_done += 1;

        let changes =
            self.next.pixels.iter().zip(&self.shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
        let encoded = gif::Frame {
            width: width as u16,
            height: height as u16,
            delay: if self.is_complete() { self.last_delay } else { delay },
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(changes.collect()),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&encoded).expect(IN_MEMORY);
        std::mem::swap(&mut self.shown, &mut self.next.pixels);
        self.next.pixels.fill(0);
    }

    /// Returns a valid GIF of the frames so far, even if the film is not complete.
    pub fn into_bytes(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

/// Returns each frame's delay, and the picture that is on screen then.
#[cfg(test)]
pub fn decoded(film: Film) -> Vec<(u16, Vec<u8>)> {
    let bytes = film.into_bytes();
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let mut shown: Vec<(u16, Vec<u8>)> = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let pixel = |(index, &new)| if Some(new) == frame.transparent { shown.last().unwrap().1[index] } else { new };
        shown.push((frame.delay, frame.buffer.iter().enumerate().map(pixel).collect()));
    }
    shown
}
