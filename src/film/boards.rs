//! The next stretch of a Life or an ant run.

use std::io::{self, Write};

use super::reel::{FRAME_DELAY, Progress, Reel, Rgb};
use crate::{
    ant::Colony,
    life::{Area, Cell, Universe, Word},
};

/// The longer side of a picture, in pixels.
const SIZE: i32 = 800;

/// White, black, and then the further colours of longer turn rules.
pub const ANT_COLOURS: [Rgb; 16] = [
    [232, 232, 226],
    [22, 26, 40],
    [230, 159, 0],
    [86, 180, 233],
    [0, 158, 115],
    [213, 94, 0],
    [0, 114, 178],
    [204, 121, 167],
    [240, 228, 66],
    [120, 94, 240],
    [128, 134, 150],
    [150, 214, 170],
    [120, 60, 30],
    [255, 190, 160],
    [10, 84, 84],
    [130, 20, 80],
];

/// Maps an area of cells to a picture of a sensible size.
struct Lens {
    area: Area,
    pixels_per_cell: i32,
    cells_per_pixel: i32,
}

impl Lens {
    fn new(area: Area) -> Self {
        let side = area.width.max(area.height).max(1);
        Self { area, pixels_per_cell: (SIZE / side).clamp(1, 24), cells_per_pixel: (side - 1) / SIZE + 1 }
    }

    fn square(&self, cell: Cell) -> Area {
        let scaled = |cells: i32| cells / self.cells_per_pixel * self.pixels_per_cell;
        let side = self.pixels_per_cell - i32::from(self.pixels_per_cell > 4);
        Area::new(scaled(cell.x - self.area.x), scaled(cell.y - self.area.y), side, side)
    }

    fn reel<'a>(&self, palette: &'a [Rgb], frames: u32, delay: u16) -> Reel<'a> {
        let scaled = |cells: i32| ((cells - 1).max(0) / self.cells_per_pixel + 1) * self.pixels_per_cell;
        Reel { width: scaled(self.area.width), height: scaled(self.area.height), palette, frames, delay }
    }
}

/// Films an area for some generations, skipping evenly if they are many.
pub fn film_life(
    mut universe: Universe,
    area: Area,
    generations: u64,
    out: &mut dyn Write,
    progress: Progress,
) -> io::Result<()> {
    let lens = Lens::new(area);
    let (frames, stride) = pace(generations);
    lens.reel(&[[9, 12, 22], [94, 234, 190]], frames, 2 * FRAME_DELAY).record(out, progress, |picture| {
        universe.board.words_in(area).flat_map(Word::cells).for_each(|cell| picture.fill(lens.square(cell), 1));
        // At the plane's limit the rest of the film stands still, as the run would.
        (0..stride).take_while(|_| universe.step().is_ok()).count();
    })
}

pub fn film_ant(mut colony: Colony, steps: u64, out: &mut dyn Write, progress: Progress) -> io::Result<()> {
    const ANT: Rgb = [235, 50, 50];
    let lens = Lens::new(Area::new(0, 0, colony.setup().columns, colony.setup().rows));
    let (frames, stride) = pace(steps);
    let end = colony.steps() + steps;
    let palette = [&ANT_COLOURS[..], &[ANT]].concat();
    lens.reel(&palette, frames, FRAME_DELAY).record(out, progress, |picture| {
        let every = lens.cells_per_pixel as usize;
        for y in lens.area.rows().step_by(every) {
            for x in lens.area.columns().step_by(every) {
                picture.fill(lens.square(Cell::new(x, y)), colony.colour(y, x).unwrap_or_default());
            }
        }
        for ant in colony.ants() {
            picture.fill(lens.square(Cell::new(ant.column(), ant.row())).grown(1), ANT_COLOURS.len() as u8);
        }
        colony.run(stride.min(end - colony.steps()));
    })
}

/// The number of frames, and the steps between them.
fn pace(steps: u64) -> (u32, u64) {
    const MOST_FRAMES: u64 = 240;
    let stride = steps.div_ceil(MOST_FRAMES).max(1);
    (steps.div_ceil(stride) as u32 + 1, stride)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ant::Setup,
        life::{Board, Rule, Surface},
        pattern::library,
    };

    /// The picture on screen after each frame.
    fn play(bytes: &[u8]) -> Vec<Vec<u8>> {
        let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
        let mut shown: Vec<Vec<u8>> = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let pixel = |(index, &new)| if Some(new) == frame.transparent { shown.last().unwrap()[index] } else { new };
            shown.push(frame.buffer.iter().enumerate().map(pixel).collect());
        }
        shown
    }

    #[test]
    fn a_filmed_blinker_blinks() {
        let board = Board::with_shape(Surface::Plane, &library::named("Blinker").shape).unwrap();
        let mut bytes = Vec::new();
        film_life(Universe::new(board, Rule::LIFE), Area::centred(5, 5), 3, &mut bytes, &|_, _| {}).unwrap();
        let frames = play(&bytes);
        assert!(frames.len() == 4 && frames[0] == frames[2] && frames[0] != frames[1]);
    }

    #[test]
    fn an_ant_film_ends_on_the_last_step() {
        let mut bytes = Vec::new();
        film_ant(Colony::new(Setup::new(100, 100)), 11_000, &mut bytes, &|_, _| {}).unwrap();
        let black_pixels = play(&bytes).pop().unwrap().into_iter().filter(|&pixel| pixel == 1).count();
        assert!((833..=834).contains(&(black_pixels / 49)), "{black_pixels}");
    }
}
