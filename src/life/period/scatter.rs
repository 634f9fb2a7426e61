//! Proves that a pattern on the plane is only debris and escaping spaceships.
//!
//! The cells are sorted into a fleet for each velocity, and the rest.
//! If each of these parts repeats when run alone, and no two can ever touch, the whole goes on so for ever.
//! The sorting is a guess, but a bad one only makes the proof fail.

use futures_lite::future::block_on;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Budget, budget::stored_words, repeat::first_return};
use crate::life::{Area, Board, Cell, Rule, Shape, Surface, Universe};

/// Cells this close are one island. The wider gap holds a loosely built spaceship together.
const GAPS: [i64; 2] = [2, 8];
const MAX_SHIP_CELLS: usize = 500;
const MAX_SHIP_PERIOD: u64 = 32;
const MAX_PART_PERIOD: u64 = 1000;
/// Cells this far apart share no neighbour.
const SAFE_DISTANCE: f64 = 3.0;

/// These are the costs of sorting one cell, of setting up a run, and of comparing two trajectories.
const CELL_COST: u64 = 100;
const RUN_COST: u64 = 5000;
const COMPARISON_COST: u64 = 10;

/// A velocity is in cells a generation, across and down.
type Velocity = [f64; 2];

pub fn is_scattering(universe: &Universe, budget: &mut Budget) -> bool {
    universe.board.surface() == Surface::Plane && GAPS.into_iter().any(|gap| prove(universe, gap, budget).is_some())
}

fn prove(universe: &Universe, gap: i64, budget: &mut Budget) -> Option<()> {
    let parts = split(universe, gap, budget).filter(|parts| parts.len() > 1)?;
    let mut trajectories: Vec<Trajectory> = Vec::new();
    for part in parts {
        let trajectory = Trajectory::of(&part, universe.life_like()?, MAX_PART_PERIOD, budget)?;
        for other in &trajectories {
            trajectory.misses(other, budget)?;
        }
        trajectories.push(trajectory);
    }
    Some(())
}

/// Everything but the spaceships that are escaping from it.
pub fn without_escapers(universe: &Universe, budget: &mut Budget) -> Option<Shape> {
    split(universe, GAPS[0], budget)?.pop()
}

/// Splits the cells into one shape for each fleet, followed by one for all the rest.
fn split(universe: &Universe, gap: i64, budget: &mut Budget) -> Option<Vec<Shape>> {
    let rule = universe.life_like()?;
    budget.afford(stored_words(&universe.board) + CELL_COST * u64::try_from(universe.board.population()).ok()?)?;
    let (mut ships, mut rest) = (Vec::new(), Vec::new());
    // Debris is mostly the same few things, so each is run once.
    let mut known = FxHashMap::default();
    for island in islands(&universe.board.shape_in(Area::EVERYWHERE).ok()?, gap) {
        let Cell { x, y } = Area::round(island.iter().copied()).corner();
        let mut cells: Vec<_> = island.iter().map(|cell| Cell::new(cell.x - x, cell.y - y)).collect();
        cells.sort_unstable();
        match known.entry(cells).or_insert_with_key(|cells| ship_trajectory(cells, rule, budget)) {
            Some(trajectory) => ships.push((trajectory.shifted(x, y), island)),
            None => rest.push(island),
        }
    }
    let obstacles = Trajectory::new([0.0; 2], &rest);
    let mut fleets: Vec<(Velocity, Vec<Cell>)> = Vec::new();
    for (trajectory, island) in ships {
        // A ship that is not escaping may belong to an oscillator, as between a gun and an eater.
        if trajectory.misses(&obstacles, budget).is_none() {
            rest.push(island);
        } else if let Some((_, fleet)) = fleets.iter_mut().find(|(velocity, _)| *velocity == trajectory.velocity) {
            fleet.extend(island);
        } else {
            fleets.push((trajectory.velocity, island));
        }
    }
    let parts = fleets.into_iter().map(|(_, fleet)| fleet).chain([rest.concat()]);
    Some(parts.filter(|cells| !cells.is_empty()).map(Shape::from_iter).collect())
}

fn ship_trajectory(cells: &[Cell], rule: Rule, budget: &mut Budget) -> Option<Trajectory> {
    if cells.len() > MAX_SHIP_CELLS {
        return None;
    }
    let trajectory = Trajectory::of(&cells.iter().copied().collect(), rule, MAX_SHIP_PERIOD, budget)?;
    (trajectory.velocity != [0.0; 2]).then_some(trajectory)
}

/// Groups the cells by squares of side `gap`, joining squares that touch.
fn islands(shape: &Shape, gap: i64) -> Vec<Vec<Cell>> {
    let square = |cell: Cell| Cell::new(cell.x.div_euclid(gap), cell.y.div_euclid(gap));
    let mut squares: FxHashMap<Cell, Vec<Cell>> = FxHashMap::default();
    shape.cells().for_each(|cell| squares.entry(square(cell)).or_default().push(cell));
    let (mut islands, mut to_visit) = (Vec::new(), Vec::new());
    for cell in shape.cells() {
        let mut island = Vec::new();
        to_visit.push(square(cell));
        while let Some(place) = to_visit.pop() {
            if let Some(cells) = squares.remove(&place) {
                island.extend(cells);
                to_visit.extend(place.neighbours());
            }
        }
        islands.extend((!island.is_empty()).then_some(island));
    }
    islands
}

/// Where a repeating pattern will ever be: inside some boxes that move at one velocity.
struct Trajectory {
    velocity: Velocity,
    boxes: Vec<Area>,
    bounds: Area,
}

impl Trajectory {
    fn new(velocity: Velocity, islands: &[Vec<Cell>]) -> Self {
        let boxes: Vec<_> = islands.iter().map(|island| Area::round(island.iter().copied())).collect();
        Self { velocity, bounds: boxes.iter().copied().reduce(Area::union).unwrap_or_default(), boxes }
    }

    /// Returns `None` unless the shape is seen to repeat when run alone.
    fn of(shape: &Shape, rule: Rule, max_period: u64, budget: &mut Budget) -> Option<Self> {
        budget.afford(RUN_COST + CELL_COST * shape.population())?;
        let mut universe = Universe::new(Board::with_shape(Surface::Plane, shape).ok()?, rule);
        let (period, Cell { x: dx, y: dy }) = block_on(first_return(universe.clone(), max_period, budget)).cycle()?;
        let period = period as i64;
        let mut swept = FxHashSet::default();
        for generation in 0..period {
            let back = |distance: i64| -(distance * generation).div_euclid(period);
            swept.extend(universe.board.words_in(Area::EVERYWHERE).map(|word| word.shifted(back(dx), back(dy))));
            let population = budget.step(&mut universe)?;
            budget.afford(stored_words(&universe.board) + CELL_COST / 10 * population as u64)?;
        }
        let velocity = [dx, dy].map(|distance| distance as f64 / period as f64);
        Some(Self::new(velocity, &islands(&swept.into_iter().collect(), GAPS[0])))
    }

    fn shifted(&self, dx: i64, dy: i64) -> Self {
        let boxes = self.boxes.iter().map(|area| area.shifted(dx, dy)).collect();
        Self { velocity: self.velocity, boxes, bounds: self.bounds.shifted(dx, dy) }
    }

    /// Returns `Some` if the two are sure never to touch.
    fn misses(&self, other: &Trajectory, budget: &mut Budget) -> Option<()> {
        let velocity = [0, 1].map(|axis| self.velocity[axis] - other.velocity[axis]);
        for &ours in self.boxes.iter().filter(|&&ours| will_meet(ours, velocity, other.bounds)) {
            budget.afford(COMPARISON_COST * other.boxes.len() as u64)?;
            if other.boxes.iter().any(|&theirs| will_meet(ours, velocity, theirs)) {
                return None;
            }
        }
        Some(())
    }
}

/// Whether a moving box is ever too close to one at rest, from now on.
pub fn will_meet(moving: Area, [across, down]: Velocity, resting: Area) -> bool {
    let (mut from, mut until) = (0.0, f64::INFINITY);
    for (ours, speed, theirs) in [(moving.columns(), across, resting.columns()), (moving.rows(), down, resting.rows())]
    {
        // On this axis the boxes are too close while the distance moved is between `low` and `high`.
        let low = (theirs.start - (ours.end - 1)) as f64 - SAFE_DISTANCE;
        let high = (theirs.end - 1 - ours.start) as f64 + SAFE_DISTANCE;
        if speed != 0.0 {
            from = (low / speed).min(high / speed).max(from);
            until = (low / speed).max(high / speed).min(until);
        } else if low >= 0.0 || high <= 0.0 {
            return false;
        }
    }
    from < until
}
