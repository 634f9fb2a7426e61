//! Lifts lone spaceships off a soup's board while nothing is near them, since they are half the cost of running it.
//!
//! Where a lifted ship is can be worked out at any time. It is put back before anything could touch it, so the soup
//! runs exactly as it would have.

use crate::{
    census::{AshCounter, Course, phases},
    life::{Area, Cell, PlaneFull, Shape, Universe},
};

/// The generations between one [`Escapers::review`] and the next.
pub const REVIEW_INTERVAL: u64 = 48;
/// Nothing can cross this many cells and affect a ship before the next review.
const CLEARANCE: i64 = REVIEW_INTERVAL as i64 + 3;
/// Only a small ship is lifted.
const MOST_CELLS: u64 = 20;
const MOST_ROWS: u32 = 6;
const LONGEST_PERIOD: u64 = 32;

#[derive(Default)]
pub struct Escapers(Vec<Escaper>);

struct Escaper {
    /// The cells at generation `since`, and the area that they cover in one period.
    cells: Shape,
    population: u64,
    reach: Area,
    since: u64,
    period: u64,
    travel: Cell,
}

impl Escapers {
    /// Puts back the ships that something has come near, and lifts those that are now alone.
    pub async fn review(&mut self, universe: &mut Universe, counter: &mut AshCounter) -> Result<(), PlaneFull> {
        let now = universe.generation;
        let cells_near = |ship: &Escaper, universe: &Universe| {
            let path = ship.reach_at(now).union(ship.reach_at(now + REVIEW_INTERVAL));
            population_in(path.grown(CLEARANCE), universe)
        };
        // Lifted ships never meet each other, but one that is put back may be deflected into the next.
        while let Some(index) = self.0.iter().position(|ship| cells_near(ship, universe) > 0) {
            self.0.swap_remove(index).put_on(universe)?;
        }
        for tile in Vec::from_iter(universe.board.changed_tiles(MOST_ROWS).into_iter().flatten()) {
            let cells = universe.board.shape_in(tile)?;
            let population = cells.population();
            let surroundings = cells.bounds().unwrap_or_default().grown(CLEARANCE);
            if !(1..=MOST_CELLS).contains(&population) || population_in(surroundings, universe) > population {
                continue;
            }
            let Some((period, travel)) = counter.cycle_of(&cells, LONGEST_PERIOD).await else { continue };
            let reach = cells.bounds().unwrap_or_default().grown(period as i64);
            let ship = Escaper { cells, population, reach, since: now, period, travel };
            if travel != Cell::default()
                && cells_near(&ship, universe) == population
                && !self.0.iter().any(|other| ship.course_at(now).may_meet(&other.course_at(now)))
            {
                universe.board.remove(&ship.cells)?;
                self.0.push(ship);
            }
        }
        Ok(())
    }

    /// Returns the universe as it would be if no ship had been lifted.
    pub fn whole(&self, universe: &Universe) -> Result<Universe, PlaneFull> {
        let mut whole = universe.clone();
        self.0.iter().try_for_each(|ship| ship.put_on(&mut whole)).map(|()| whole)
    }

    /// The ships' cells, as many as each had when it was lifted.
    pub fn population(&self) -> u128 {
        self.0.iter().map(|ship| u128::from(ship.population)).sum()
    }
}

impl Escaper {
    fn travel_by(&self, generation: u64) -> Cell {
        self.travel * ((generation - self.since) / self.period) as i64
    }

    fn reach_at(&self, generation: u64) -> Area {
        let Cell { x, y } = self.travel_by(generation);
        self.reach.shifted(x, y)
    }

    fn course_at(&self, generation: u64) -> Course {
        // Part of a period may have gone by already, and the next period's reach covers that.
        Course::of(self.reach_at(generation).union(self.reach_at(generation + self.period)), self.period, self.travel)
    }

    fn put_on(&self, universe: &mut Universe) -> Result<(), PlaneFull> {
        let Cell { x, y } = self.travel_by(universe.generation);
        let cells = self.cells.shifted(x, y);
        match (universe.generation - self.since) % self.period {
            0 => universe.board.add(&cells),
            phase => universe
                .board
                .add(&universe.life_like().and_then(|rule| phases(&cells, rule, phase + 1).last()).unwrap_or_default()),
        }
    }
}

fn population_in(area: Area, universe: &Universe) -> u64 {
    universe.board.words_in(area).map(|word| u64::from(word.bits.count_ones())).sum()
}
