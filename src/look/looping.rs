//! One period of a still life, an oscillator or a spaceship, as pictures that loop without a seam.

use futures_lite::future::block_on;
use rustc_hash::FxHashMap;

use super::colours::OLD;
use crate::{
    census::phases,
    life::{Area, Behaviour, Budget, Cell, Rule, Shape, Surface, repetition},
};

const LONGEST_PERIOD: u64 = 1024;
/// The most words that are stepped to find the period, which takes some hundredths of a second.
const BUDGET: u64 = 20_000_000;
/// The most live cells in all the phases together, and the most cells across.
const MOST_CELLS: u64 = 1_000_000;
const WIDEST: i64 = 800;

pub struct Loop {
    pub behaviour: Behaviour,
    /// The live cells of each phase, with their ages. A spaceship's move on from one phase to the next.
    phases: Vec<Vec<(Cell, u8)>>,
    travel: Cell,
    /// What a view that follows the object must show, where that view is in the first phase.
    pub bounds: Area,
}

impl Loop {
    /// Returns `None` unless the shape repeats on the open plane, and is small enough to draw.
    pub fn of(shape: &Shape, rule: Rule) -> Option<Self> {
        let fits = |area: &Area| area.width.max(area.height) <= WIDEST;
        let corner = shape.bounds().filter(fits)?.corner();
        let shape = shape.shifted(-corner.x, -corner.y);
        let behaviour = block_on(repetition(&shape, Surface::Plane, rule, LONGEST_PERIOD, &mut Budget::new(BUDGET)));
        let (period, travel) = behaviour.cycle()?;

        // The ages repeat too, once the oldest have been reached.
        let warm_up = u64::from(OLD).next_multiple_of(period);
        let (mut ages, mut kept, mut cells) = (FxHashMap::<Cell, u8>::default(), Vec::new(), 0);
        for (phase, generation) in phases(&shape, rule, warm_up + period).zip(0..) {
            cells += phase.population();
            if cells > 2 * MOST_CELLS {
                return None;
            }
            ages = phase.cells().map(|cell| (cell, ages.get(&cell).map_or(1, |age| OLD.min(age + 1)))).collect();
            if generation >= warm_up {
                let back = travel * (warm_up / period) as i64;
                kept.push(phase.cells().map(|cell| (cell - back, ages[&cell])).collect::<Vec<_>>());
            }
        }
        let mut looped = Self { behaviour, phases: kept, travel, bounds: Area::default() };
        looped.bounds =
            (0..looped.period()).map(|phase| looped.bounds_in_view(phase)).reduce(Area::union).filter(fits)?;
        Some(looped)
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    pub fn cells(&self, phase: usize) -> &[(Cell, u8)] {
        &self.phases[phase]
    }

    /// How many cells a view that follows the object has moved by this phase, across and down.
    pub fn view_shift(&self, phase: usize) -> [f32; 2] {
        [self.travel.x, self.travel.y].map(|far| far as f32 * phase as f32 / self.period() as f32)
    }

    fn bounds_in_view(&self, phase: usize) -> Area {
        let (cells, shift) = (Area::round(self.phases[phase].iter().map(|&(cell, _)| cell)), self.view_shift(phase));
        let [least, most] =
            [f32::floor, f32::ceil].map(|round| cells.shifted(-round(shift[0]) as i64, -round(shift[1]) as i64));
        least.union(most)
    }
}
