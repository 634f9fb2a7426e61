//! GIFs of the next generations of a Life board, or the next steps of an ant colony.

use std::task::Poll;

use super::encoder::{FRAME_DELAY, Film, Spec};
use crate::{
    ant::Colony,
    life::{Area, Board, Cell, Leap, Runner, Universe},
    look::colours::{BoardColours, Rgb},
};

/// The longer side of a picture, in pixels.
const SIZE: i64 = 800;
/// The words stepped, and the bytes of board drawn, in one part of a frame. Each takes a few milliseconds.
const STEPPING_AT_ONCE: u64 = 1_000_000;
const DRAWING_AT_ONCE: usize = 64 << 10;

/// Maps an area of cells to a picture of a sensible size.
struct Scale {
    area: Area,
    pixels_per_cell: i64,
    cells_per_pixel: i64,
    /// Each row of a hexagonal grid lies half a cell to the left of the one above.
    is_hexagonal: bool,
}

impl Scale {
    fn new(area: Area) -> Self {
        let side = area.width.max(area.height).max(1);
        Self {
            area,
            pixels_per_cell: (SIZE / side).clamp(1, 24),
            cells_per_pixel: (side - 1) / SIZE + 1,
            is_hexagonal: false,
        }
    }

    fn square(&self, cell: Cell) -> Area {
        let scaled = |cells: i64| cells / self.cells_per_pixel * self.pixels_per_cell;
        let side = self.pixels_per_cell - i64::from(self.pixels_per_cell > 4);
        Area::new(scaled(cell.x - self.area.x) + self.slant(cell.y), scaled(cell.y - self.area.y), side, side)
    }

    /// How many pixels a row lies to the right of the last one.
    fn slant(&self, y: i64) -> i64 {
        i64::from(self.is_hexagonal)
            * ((self.area.rows().end - 1 - y) / self.cells_per_pixel * self.pixels_per_cell / 2)
    }

    fn spec(&self, palette: Vec<Rgb>, frames: u32, delay: u16) -> Spec {
        let scaled = |cells: i64| ((cells - 1).max(0) / self.cells_per_pixel + 1) * self.pixels_per_cell;
        Spec {
            width: scaled(self.area.width) + self.slant(self.area.y),
            height: scaled(self.area.height),
            palette,
            frames,
            delay,
        }
    }
}

/// Films an area for some generations, skipping evenly if they are many.
/// `drift` is a number of generations, and how far the area moves in each so many.
pub fn film_life(
    universe: Universe,
    first_area: Area,
    drift: Option<(u64, Cell)>,
    generations: u64,
    colours: &BoardColours,
) -> Film {
    let (scale, start, (period, travel)) = (
        Scale { is_hexagonal: universe.rule.is_hexagonal(), ..Scale::new(first_area) },
        universe.generation,
        drift.unwrap_or((1, Cell::default())),
    );
    let (frames, stride) = pace(generations);
    let palette = colours.of_states(&universe.rule);
    let (mut state, mut rows_drawn) = (Some(FrameState::Drawing(universe, Runner::default())), 0);
    Film::in_parts(scale.spec(palette, frames, 2 * FRAME_DELAY), move |frame| {
        let (universe, runner) = match state.take() {
            Some(FrameState::Drawing(universe, runner)) => (universe, runner),
            Some(FrameState::Stepping(mut leap)) => {
                // If the run reaches the plane's limit, the remaining frames all show the last board.
                state = Some(if leap.advance(STEPPING_AT_ONCE).is_pending() {
                    FrameState::Stepping(leap)
                } else {
                    let (universe, runner) = leap.finish();
                    FrameState::Drawing(universe, runner)
                });
                return Poll::Pending;
            }
            None => return Poll::Ready(()),
        };
        let Cell { x, y } = travel * (universe.generation - start) as i64;
        let area = first_area.shifted(x / period as i64, y / period as i64);
        let scale = Scale { area, ..scale };
        let bands = 1 + (universe.board.bytes() / DRAWING_AT_ONCE) as i64;
        let band =
            Area { y: area.y + rows_drawn, height: (area.height / bands + 1).min(area.height - rows_drawn), ..area };
        if universe.rule.states() > 2 && !is_vast(&universe.board) {
            // A GIF has no colour left for state 255, which takes that of the state before it.
            universe.board.states_in(band).for_each(|(cell, state)| frame.fill(scale.square(cell), state.min(254)));
        } else {
            let dots = universe.board.tally(band, scale.cells_per_pixel.ilog2());
            dots.for_each(|(cell, _)| frame.fill(scale.square(cell), 1));
        }
        rows_drawn += band.height;
        if rows_drawn < area.height {
            state = Some(FrameState::Drawing(universe, runner));
            return Poll::Pending;
        }
        (state, rows_drawn) = (Some(FrameState::Stepping(runner.leap(universe, stride))), 0);
        Poll::Ready(())
    })
}

/// Such a tree is filmed in one colour, since its cells could not all be looked at.
fn is_vast(board: &Board) -> bool {
    matches!(board, Board::Tree(tree) if tree.population() > 20_000_000)
}

enum FrameState {
    Drawing(Universe, Runner),
    Stepping(Leap),
}

pub fn film_ant(mut colony: Colony, steps: u64, colours: &BoardColours) -> Film {
    let scale = Scale::new(Area::new(0, 0, colony.setup().columns.into(), colony.setup().rows.into()));
    let (frames, stride) = pace(steps);
    let end = colony.steps() + steps;
    let ant_ink = colony.setup().rule.colours();
    Film::new(
        scale.spec([colours.ant_cells(ant_ink), vec![colours.bright]].concat(), frames, FRAME_DELAY),
        move |frame| {
            let every = scale.cells_per_pixel as usize;
            for y in scale.area.rows().step_by(every) {
                for x in scale.area.columns().step_by(every) {
                    frame.fill(scale.square(Cell::new(x, y)), colony.colour(y as i32, x as i32).unwrap_or_default());
                }
            }
            for ant in colony.ants() {
                frame.fill(scale.square(ant.cell()).grown(1), ant_ink);
            }
            colony.run(stride.min(end - colony.steps()));
        },
    )
}

/// Returns the number of frames, and the number of steps from one frame to the next.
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
        life::{Rule, Surface},
        pattern::library,
    };

    /// Finishes the film, and returns the picture that is on screen after each frame.
    fn play(mut film: Film) -> Vec<Vec<u8>> {
        (0..film.frames()).for_each(|_| film.add_frame());
        frames_of(film)
    }

    fn frames_of(film: Film) -> Vec<Vec<u8>> {
        crate::film::encoder::decoded(film).into_iter().map(|(_, pixels)| pixels).collect()
    }

    #[test]
    fn a_filmed_blinker_blinks() {
        let board = Board::with_shape(Surface::Plane, &library::named("Blinker").shape).unwrap();
        let frames =
            play(film_life(Universe::new(board, Rule::LIFE), Area::centred(5, 5), None, 3, &BoardColours::NIGHT));
        assert!(frames.len() == 4 && frames[0] == frames[2] && frames[0] != frames[1]);
    }

    #[test]
    fn a_film_that_drifts_with_a_glider_keeps_it_in_its_place() {
        let universe =
            Universe::new(Board::with_shape(Surface::Plane, &library::named("Glider").shape).unwrap(), Rule::LIFE);
        let frames =
            play(film_life(universe, Area::centred(9, 9), Some((4, Cell::new(-1, -1))), 100, &BoardColours::NIGHT));
        assert!(frames[0].contains(&1) && frames[0] == frames[100] && frames[0] != frames[99]);
    }

    #[test]
    fn a_large_board_that_is_filmed_in_parts_shows_every_cell_of_the_right_generation() {
        let surface = Surface::Bounded { width: 800, height: 800, edges: crate::life::Edges::Wrap };
        let area = surface.extent();
        let soup = crate::life::Shape::soup(area, 0.37, &mut crate::random::stream(1, &[]));
        let mut universe = Universe::new(Board::with_shape(surface, &soup).unwrap(), Rule::LIFE);
        let mut film = film_life(universe.clone(), area, None, 4800, &BoardColours::NIGHT);
        (0..3).for_each(|_| film.add_frame());
        (0..40).for_each(|_| universe.step().unwrap());
        let expected: Vec<_> = area.cells().map(|cell| u8::from(universe.board.get(cell))).collect();
        assert!(frames_of(film).pop().unwrap() == expected);
    }

    #[test]
    fn an_ant_film_ends_on_the_last_step() {
        let film = film_ant(Colony::new(Setup::new(100, 100)), 11_000, &BoardColours::NIGHT);
        let black_pixels = play(film).pop().unwrap().into_iter().filter(|&pixel| pixel == 1).count();
        assert!((833..=834).contains(&(black_pixels / 49)), "{black_pixels}");
    }
}
