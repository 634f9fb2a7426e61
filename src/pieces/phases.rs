//! How a ship looks as it flies: the cells by which it is followed on a board, and the pictures on its card.

use rustc_hash::FxHashSet;

use super::{PieceSpec, free_flight::FreeFlight};
use crate::life::{Area, Cell};

/// A puffer is watched for this many generations, to tell its engine from its exhaust.
const PUFFER_WATCH: u32 = 256;
/// A puffer's pictures cover this many generations, and this many columns of its exhaust.
const PUFFER_FILM: (u32, i64) = (96, 9);

pub struct Phases {
    /// For each generation of the first period, the cells that come back in every later one.
    pub bodies: Vec<Vec<Cell>>,
    /// A loop of generations, as seen by somebody who flies along with it.
    pub pictures: Vec<Vec<Cell>>,
    /// The box that holds every picture.
    pub frame: Area,
}

impl Phases {
    pub fn new(spec: &PieceSpec, cells: &[Cell]) -> Self {
        let (period, velocity) = (spec.period as usize, Cell::from(spec.velocity));
        let generations = FreeFlight::generations(cells, if spec.puffer { PUFFER_WATCH } else { 2 * spec.period });
        let body = |phase: usize| {
            let mut body = generations[phase].clone();
            for (periods, later) in (0..).zip(generations[phase..].iter().step_by(period)) {
                let later: FxHashSet<_> = later.iter().collect();
                body.retain(|&cell| later.contains(&(cell + velocity * periods)));
            }
            body
        };
        let (length, exhaust) = if spec.puffer { PUFFER_FILM } else { (spec.period, 16) };
        let start = Area::round(cells.iter().copied()).grown(2);
        let window = start.union(start.shifted(-exhaust, 0));
        let picture = |(age, cells): (i64, &Vec<Cell>)| {
            let flown = Cell::new(velocity.x * age / period as i64, 0);
            cells.iter().map(|&cell| cell - flown).filter(|&cell| window.contains(cell)).collect()
        };
        let pictures: Vec<Vec<_>> = (0..length.into()).zip(&generations).map(picture).collect();
        let frame = Area::round(pictures.iter().flatten().copied());
        Self { bodies: (0..period).map(body).collect(), pictures, frame }
    }
}
