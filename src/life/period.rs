//! Finds out whether a pattern repeats, by running a copy of it.

use std::fmt;

use super::{Board, Shape, Surface, Universe};

const MAX_PERIOD: u64 = 10_000;
/// How many generations of a repeating population count as settled, and the longest such cycle looked for.
const STEADY_GENERATIONS: usize = 600;
const MAX_STEADY_PERIOD: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Empty,
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
        dx: i32,
        dy: i32,
    },
    /// The population repeats but the pattern spreads: debris with escaping spaceships.
    Scattering,
    Unknown {
        generations: u64,
    },
}

/// Looks for the first generation that has the present shape again. `budget` is in words stepped.
pub fn identify(mut universe: Universe, budget: u64) -> Behaviour {
    let start = universe.board.shape();
    let Some(home) = start.bounds() else { return Behaviour::Empty };
    let mut populations = vec![start.population()];
    let mut work = 0;
    for period in 1..=MAX_PERIOD {
        if work > budget || universe.step().is_err() {
            break;
        }
        work += universe.board.step_cost() + universe.board.bytes() as u64 / 16;
        populations.push(universe.board.population());
        if populations[period as usize] == populations[0] {
            work += universe.board.bytes() as u64;
            match offset_of(&start, home.corner().into(), &universe.board) {
                Some((0, 0)) if period == 1 => return Behaviour::StillLife,
                Some((0, 0)) => return Behaviour::Oscillator { period },
                Some((dx, dy)) => return Behaviour::Spaceship { period, dx, dy },
                None => {}
            }
        }
    }
    let repeats = |period: usize| populations.iter().zip(&populations[period..]).all(|(a, b)| a == b);
    let steady = populations.len() > STEADY_GENERATIONS && (1..=MAX_STEADY_PERIOD).any(repeats);
    if steady && universe.board.surface() == Surface::Plane && has_spread(&start, &universe.board) {
        Behaviour::Scattering
    } else {
        Behaviour::Unknown { generations: populations.len() as u64 - 1 }
    }
}

/// How far `shape`, whose bounds start at `corner`, has moved, if it is all that the board holds.
fn offset_of(shape: &Shape, [x, y]: [i32; 2], board: &Board) -> Option<(i32, i32)> {
    let bounds = board.bounds()?;
    let (dx, dy) = (bounds.x - x, bounds.y - y);
    shape.cells().all(|cell| board.get([cell.x + dx, cell.y + dy].into())).then_some((dx, dy))
}

fn has_spread(start: &Shape, board: &Board) -> bool {
    start.bounds().zip(board.bounds()).is_some_and(|(then, now)| now.width + now.height > then.width + then.height + 50)
}

impl Behaviour {
    pub fn has_settled(self) -> bool {
        !matches!(self, Behaviour::Unknown { .. })
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Behaviour::Empty => write!(f, "nothing is alive"),
            Behaviour::StillLife => write!(f, "a still life"),
            Behaviour::Oscillator { period } => write!(f, "an oscillator of period {period}"),
            Behaviour::Spaceship { period, dx, dy } => {
                write!(f, "a spaceship of period {period}, moving {} at {}", direction(dx, dy), speed(period, dx, dy))
            }
            Behaviour::Scattering => write!(f, "a steady population, with spaceships escaping"),
            Behaviour::Unknown { generations } => write!(f, "no repeat within {generations} generations"),
        }
    }
}

fn direction(dx: i32, dy: i32) -> String {
    let name = |distance: i32, names: [&'static str; 2]| (distance != 0).then(|| names[usize::from(distance > 0)]);
    let names: Vec<_> = [name(dy, ["up", "down"]), name(dx, ["left", "right"])].into_iter().flatten().collect();
    names.join(" and ")
}

/// In the hobby's notation, where c is one cell a generation.
pub fn speed(period: u64, dx: i32, dy: i32) -> String {
    let (far, near) = (dx.abs().max(dy.abs()) as u64, dx.abs().min(dy.abs()) as u64);
    if near != 0 && near != far {
        return format!("({far},{near})c/{period}");
    }
    let common = (1..=far).rfind(|divisor| far % divisor == 0 && period.is_multiple_of(*divisor)).unwrap_or(1);
    match (far / common, period / common) {
        (1, 1) => "c".to_owned(),
        (1, generations) => format!("c/{generations}"),
        (cells, generations) => format!("{cells}c/{generations}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cell, Rule};

    fn universe(cells: &[[i32; 2]]) -> Universe {
        let shape = cells.iter().map(|&cell| Cell::from(cell)).collect();
        Universe::new(Board::with_shape(Surface::Plane, &shape).unwrap(), Rule::LIFE)
    }

    #[test]
    fn a_glider_is_described_in_full() {
        let glider = universe(&[[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]);
        assert_eq!(identify(glider, 1 << 20).to_string(), "a spaceship of period 4, moving down and right at c/4");
        assert_eq!([speed(4, -2, 0), speed(5, 0, 2), speed(6, 1, -2)], ["c/2", "2c/5", "(2,1)c/6"]);
    }

    #[test]
    fn the_r_pentomino_has_settled_only_once_its_gliders_are_all_that_moves() {
        let mut pentomino = universe(&[[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]);
        (0..1000).for_each(|_| pentomino.step().unwrap());
        assert!(!identify(pentomino.clone(), 1 << 26).has_settled());
        (0..103).for_each(|_| pentomino.step().unwrap());
        assert_eq!(identify(pentomino, 1 << 26), Behaviour::Scattering);
    }
}
