//! Frames of palette colours, encoded one after another.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use crate::life::Area;

pub type Rgb = [u8; 3];

/// Told how many frames are done, and how many there will be.
pub type Progress<'a> = &'a dyn Fn(u32, u32);

pub const MAX_FRAMES: u32 = 1000;
/// In hundredths of a second.
pub const FRAME_DELAY: u16 = 5;
const LAST_FRAME_DELAY: u16 = 150;
/// Marks the pixels that have not changed since the frame before, which keeps files small.
const UNCHANGED: u8 = 255;

#[derive(Clone)]
pub struct Picture {
    bounds: Area,
    pixels: Vec<u8>,
}

impl Picture {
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

pub struct Reel<'a> {
    /// In pixels.
    pub width: i32,
    pub height: i32,
    /// Fewer than 256 colours. The first is the background.
    pub palette: &'a [Rgb],
    pub frames: u32,
    pub delay: u16,
}

impl Reel<'_> {
    /// `draw` gets a blank picture for each frame in turn.
    pub fn record(
        &self,
        out: &mut dyn Write,
        progress: Progress,
        mut draw: impl FnMut(&mut Picture),
    ) -> io::Result<()> {
        let (width, height) = (self.width as u16, self.height as u16);
        let mut palette = self.palette.to_vec();
        palette.resize(256, [0; 3]);
        let mut encoder = gif::Encoder::new(out, width, height, palette.as_flattened()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

        let bounds = Area::new(0, 0, self.width, self.height);
        let mut shown = vec![UNCHANGED; bounds.size() as usize];
        for number in 1..=self.frames {
            let mut picture = Picture { bounds, pixels: vec![0; shown.len()] };
            draw(&mut picture);
            let changes =
                picture.pixels.iter().zip(&shown).map(|(&new, &old)| if new == old { UNCHANGED } else { new });
            let frame = gif::Frame {
                width,
                height,
                delay: if number == self.frames { LAST_FRAME_DELAY } else { self.delay },
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: Cow::Owned(changes.collect()),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            shown = picture.pixels;
            progress(number, self.frames);
        }
        encoder.into_inner().map(|_| ()).map_err(io::Error::other)
    }
}
