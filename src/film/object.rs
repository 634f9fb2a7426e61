//! A GIF that follows one object, and loops over exactly its period.

use std::sync::Arc;

use super::{
    encoder::{Film, Picture, Spec},
    glow::{self, Ink, LETTER},
};
use crate::{
    life::{Area, Cell},
    look::{
        colours::{BoardColours, OLD, Rgb},
        looping::Loop,
    },
};

/// The longer side of the board's part of the picture, in pixels, if the cells can be drawn that large.
const SIZE: i64 = 480;
const LARGEST_CELL: i64 = 32;
const MARGIN_CELLS: i64 = 3;
const LINE: i64 = LETTER + 8;
const MOST_LETTERS: usize = 40;
/// Each of these ages has an ink, and a cell is drawn in that of the greatest that it has reached.
const AGES: [u8; 8] = [1, 2, 3, 5, 8, 14, 24, OLD];
const NEUTRAL: Ink = Ink(AGES.len() as u8);
const BRIGHT: Ink = Ink(NEUTRAL.0 + 1);

#[derive(Clone)]
pub struct ObjectFilm {
    pub object: Arc<Loop>,
    /// The object's name, and what it does.
    pub caption: [String; 2],
    pub colours: &'static BoardColours,
    pub has_grid: bool,
    pub has_caption: bool,
}

impl ObjectFilm {
    pub fn film(&self) -> Film {
        let (drawn, mut phases) = (self.clone(), 0..);
        Film::new(self.spec(), move |frame| drawn.draw(frame, phases.next().unwrap_or_default())).without_a_pause()
    }

    /// Returns the phase that the GIF shows this long after it starts.
    pub fn phase_at(&self, seconds: f64) -> usize {
        (seconds * 100.0 / f64::from(self.delay())) as usize % self.object.period()
    }

    /// Returns the width, the height and the pixels of one frame.
    pub fn preview(&self, phase: usize) -> ([usize; 2], Vec<Rgb>) {
        let spec = self.spec();
        let mut frame = Picture::blank(&spec);
        self.draw(&mut frame, phase);
        ([spec.width as usize, spec.height as usize], frame.colours(&spec))
    }

    /// Short periods run more slowly, so that each phase can be seen.
    fn delay(&self) -> u16 {
        match self.object.period() {
            ..=3 => 35,
            4..=8 => 18,
            9..=40 => 10,
            _ => 5,
        }
    }

    fn cell_side(&self) -> i64 {
        let Area { width, height, .. } = self.object.bounds.grown(MARGIN_CELLS);
        (SIZE / width.max(height)).clamp(1, LARGEST_CELL)
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.caption.iter().filter(|_| self.has_caption).map(|line| line.chars().take(MOST_LETTERS).collect())
    }

    /// The pixels that show the board. The caption is below them.
    fn stage(&self) -> Area {
        let (cells, side) = (self.object.bounds.grown(MARGIN_CELLS), self.cell_side());
        let text = self.lines().map(|line| (line.chars().count() as i64 + 2) * LETTER).max().unwrap_or_default();
        Area::new(0, 0, text.max(cells.width * side), cells.height * side)
    }

    fn spec(&self) -> Spec {
        let (stage, colours) = (self.stage(), self.colours);
        let inks = AGES.map(|age| colours.of_age(age)).into_iter().chain([colours.neutral, colours.bright]);
        Spec {
            width: stage.width,
            height: stage.height + if self.has_caption { 2 * LINE + LETTER } else { 0 },
            palette: glow::palette(colours, inks),
            frames: self.object.period() as u32,
            delay: self.delay(),
        }
    }

    fn draw(&self, frame: &mut Picture, phase: usize) {
        let (stage, side, bounds) = (self.stage(), self.cell_side(), self.object.bounds);
        let [across, down] = self.object.view_shift(phase).map(|cells| (cells * side as f32).round() as i64);
        let centring = Cell::new((stage.width - bounds.width * side) / 2, MARGIN_CELLS * side);
        let origin = centring - bounds.corner() * side - Cell::new(across, down);
        if self.has_grid && side >= 4 {
            for x in ((origin.x - 1).rem_euclid(side)..stage.width).step_by(side as usize) {
                frame.fill(Area { x, width: 1, ..stage }, NEUTRAL.at(2));
            }
            for y in ((origin.y - 1).rem_euclid(side)..stage.height).step_by(side as usize) {
                frame.fill(Area { y, height: 1, ..stage }, NEUTRAL.at(2));
            }
        }
        let square = |&(cell, age): &(Cell, u8)| {
            let (Cell { x, y }, side) = (origin + cell * side, side - i64::from(side >= 4));
            (Area::new(x, y, side, side), Ink(AGES.partition_point(|&least| least <= age) as u8 - 1))
        };
        let rings: Vec<_> = (1..=6).map(|strength| (side * (7 - i64::from(strength)) / 18, strength)).collect();
        glow::draw_squares(frame, &Vec::from_iter(self.object.cells(phase).iter().map(square)), &rings);
        for ((line, ink), row) in self.lines().zip([BRIGHT, NEUTRAL]).zip(0..) {
            let x = (stage.width - line.chars().count() as i64 * LETTER) / 2;
            glow::write(frame, Cell::new(x, stage.height + LETTER / 2 + row * LINE), &line, ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{film::encoder::decoded, life::Rule, pattern::library::named};

    fn film_of(name: &str, has_grid: bool, has_caption: bool) -> ObjectFilm {
        let object = Arc::new(Loop::of(&named(name).shape, Rule::LIFE).unwrap());
        ObjectFilm {
            object,
            caption: [name.to_owned(), "It flies".to_owned()],
            colours: &BoardColours::NIGHT,
            has_grid,
            has_caption,
        }
    }

    #[test]
    fn a_loop_has_one_frame_a_generation_and_every_cell_is_in_every_frame() {
        for (name, period) in [("Block", 1), ("Glider", 4), ("Pentadecathlon", 15), ("Heavyweight spaceship", 4)] {
            let object = film_of(name, false, false);
            let mut film = object.film();
            (0..film.frames()).for_each(|_| film.add_frame());
            let frames = decoded(film);
            assert!(frames.len() == period && frames.iter().all(|(delay, _)| *delay == object.delay()));
            for ((_, pixels), phase) in frames.iter().zip(crate::census::phases(&named(name).shape, Rule::LIFE, 99)) {
                let lit = pixels.iter().filter(|&&pixel| pixel % 16 >= glow::FULL).count() as u64;
                assert_eq!(lit, phase.population() * (object.cell_side() as u64 - 1).pow(2), "{name}");
            }
        }
    }

    #[test]
    fn the_view_moves_with_a_spaceship_and_the_preview_is_the_gif() {
        let object = film_of("Lightweight spaceship", true, true);
        let mut film = object.film();
        (0..4).for_each(|_| film.add_frame());
        let palette = object.spec().palette;
        for (phase, (_, pixels)) in decoded(film).into_iter().enumerate() {
            assert!(
                object.preview(phase).1.into_iter().eq(pixels.into_iter().map(|pixel| palette[usize::from(pixel)]))
            );
        }
        // Half a period on, this ship is its own mirror image, and so has the same columns of the picture lit.
        let plain = film_of("Lightweight spaceship", false, false);
        let columns = |phase| {
            let ([width, _], pixels) = plain.preview(phase);
            (0..width)
                .map(|x| pixels[x..].iter().step_by(width).any(|&it| it != BoardColours::NIGHT.ground))
                .collect::<Vec<_>>()
        };
        assert!(columns(0) == columns(2) && columns(1) == columns(3));
        assert!(
            object.preview(0).0[1] > plain.preview(0).0[1]
                && film_of("Lightweight spaceship", true, false).preview(0) != plain.preview(0)
        );
    }

    #[test]
    fn what_does_not_repeat_has_no_loop() {
        assert!(
            ["R-pentomino", "Gosper glider gun"].iter().all(|name| Loop::of(&named(name).shape, Rule::LIFE).is_none())
        );
    }
}
