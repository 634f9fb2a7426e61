//! Glowing cells, trails, flashes and words, in the few colours that a GIF has.

use font8x8::{BASIC_FONTS, UnicodeFonts};

use super::encoder::Picture;
use crate::{
    life::{Area, Cell, Grid},
    look::colours::{BoardColours, Rgb, mixed},
};

/// The side of a cell, in pixels.
pub const SCALE: i64 = 5;
/// The side of a letter, in pixels.
pub const LETTER: i64 = 16;
/// The number of shades of each ink. They run from the background to the ink's colour, and the last is brighter still.
const SHADES: u8 = 16;
pub const FULL: u8 = SHADES - 2;
const FRESHEST_TRAIL: f32 = 4.0;
/// The number of generations for which a flash is shown.
pub const FLASH: u32 = 14;

/// The index of one of the colours that the [`palette`] was made from.
#[derive(Clone, Copy)]
pub struct Ink(pub u8);

impl Ink {
    pub fn at(self, strength: u8) -> u8 {
        self.0 * SHADES + strength
    }
}

pub fn palette(colours: &BoardColours, inks: impl IntoIterator<Item = Rgb>) -> Vec<Rgb> {
    let shades = |ink: Rgb| {
        let rising = (0..=FULL).map(move |strength| mixed(colours.ground, ink, f32::from(strength) / f32::from(FULL)));
        rising.chain([mixed(ink, colours.bright, 0.4)])
    };
    inks.into_iter().flat_map(shades).collect()
}

pub fn pixels(area: Area) -> Area {
    Area::new(area.x * SCALE, area.y * SCALE, area.width * SCALE, area.height * SCALE)
}

pub fn draw_cells(frame: &mut Picture, board: &Grid, ink: impl Fn(Cell) -> Ink) {
    let square = |cell| (Area { width: SCALE - 1, height: SCALE - 1, ..pixels(Area::around(cell, 0)) }, ink(cell));
    draw_squares(frame, &Vec::from_iter(board.cells_in(board.area()).map(square)), &[(4, 2), (2, 4), (1, 6)]);
}

/// Draws squares of pixels that glow. Each ring of the glow is a reach and a strength, and the widest comes first.
pub fn draw_squares(frame: &mut Picture, squares: &[(Area, Ink)], rings: &[(i64, u8)]) {
    for &(reach, strength) in rings {
        for &(Area { x, y, width, height }, ink) in squares {
            // Crossed rectangles give the glow rounded corners.
            let corner = reach * 4 / 5;
            for (across, down) in [(reach, reach / 2), (corner, corner), (reach / 2, reach)] {
                frame.fill(Area::new(x - across, y - down, width + 2 * across, height + 2 * down), ink.at(strength));
            }
        }
    }
    for &(square, ink) in squares {
        frame.fill(square, ink.at(FULL));
        frame.fill(square.grown(-(square.width / 8).max(1).min(square.width / 2)), ink.at(FULL + 1));
    }
}

pub fn draw_trail(frame: &mut Picture, cell: Cell, ink: Ink, freshness: f32) {
    frame.fill(pixels(Area::around(cell, 0)), ink.at((FRESHEST_TRAIL * freshness).round() as u8));
}

pub fn draw_flash(frame: &mut Picture, area: Area, ink: Ink, age: u32) {
    if (1..=FLASH).contains(&age) {
        frame.outline(pixels(area).grown(3 + age as i64), ink.at(SHADES - age as u8));
    }
}

/// Draws a soft glow and a ring round a core.
pub fn draw_halo(frame: &mut Picture, core: Area, ink: Ink, brightness: f32) {
    const RING: f32 = 5.0 * SCALE as f32;
    let centre = pixels(core).centre();
    for pixel in Area::around(centre, 8 * SCALE).cells() {
        let distance = ((pixel - centre).length_squared() as f32).sqrt();
        let light = (5.0 * (1.0 - distance / (1.6 * RING))).max(11.0 - 6.0 * (distance - RING).abs());
        if let strength @ 1.. = (light * brightness).round() as u8 {
            frame.fill(Area::around(pixel, 0), ink.at(strength));
        }
    }
}

/// Draws text from its top left corner. Letters that the font lacks are left blank.
pub fn write(frame: &mut Picture, corner: Cell, text: &str, ink: Ink) {
    const DOT: i64 = LETTER / 8;
    for (place, letter) in (0..).zip(text.chars()) {
        let rows = BASIC_FONTS.get(letter).unwrap_or_default();
        for Cell { x, y } in Area::new(0, 0, 8, 8).cells().filter(|dot| rows[dot.y as usize] >> dot.x & 1 == 1) {
            frame.fill(Area::new(corner.x + place * LETTER + x * DOT, corner.y + y * DOT, DOT, DOT), ink.at(FULL));
        }
    }
}
