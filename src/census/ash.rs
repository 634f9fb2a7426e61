//! Counts the objects of a board that has settled for good, and tells when it has not.
//!
//! A search asks this of every soup, so what is learnt about one board's ash is kept for the next.

use std::sync::Arc;

use futures_lite::future::yield_now;

use super::{
    cell_set::CellSet,
    finder::{ObjectFinder, ObjectKind},
    footprint::fresh_words,
    isolated::IsolatedPattern,
};
use crate::life::{Area, Cell, Rule, Shape, Surface, Universe, Word, will_meet};

/// Nearly all ash repeats within this many generations, and is counted without a lead-in.
const SHORT_WATCH: u64 = 4;

pub struct AshCounter(ObjectFinder);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    /// Some part does not repeat within the generations that were watched.
    Changing,
    /// Every part repeats, but a spaceship may yet hit something.
    MayCollide,
}

/// A region that repeats, and stays inside a box that moves at its velocity.
pub struct Course {
    bounds: Area,
    period: u64,
    velocity: [f64; 2],
}

impl AshCounter {
    pub fn new(rule: Rule) -> Self {
        Self(ObjectFinder::new(rule, Surface::Plane))
    }

    /// Returns the period of cells that repeat when they are alone, and how far they move in it.
    pub async fn cycle_of(&mut self, cells: &Shape, longest_period: u64) -> Option<(u64, Cell)> {
        let repeating = self.0.repeating(IsolatedPattern::on_plane(cells.words()), longest_period).await?;
        Some((repeating.period, repeating.travel))
    }

    /// Runs a universe that is on the open plane. `generations` is the longest period that is found.
    /// Returns the kind of each object, if every one repeats and no two can ever meet.
    pub async fn count(&mut self, mut universe: Universe, generations: u64) -> Result<Vec<Arc<ObjectKind>>, Unsettled> {
        self.0.make_room();
        // A spaceship may leave sparks that die apart from it, and only their past shows whose they are.
        let lead_in = if generations > SHORT_WATCH { generations } else { 0 };
        let mut words: Vec<Word> = universe.board.words_in(Area::EVERYWHERE).collect();
        let mut footprint: CellSet = words.iter().copied().collect();
        let mut start = footprint.clone();
        for generation in 1..lead_in + generations {
            universe.step().map_err(|_| Unsettled::Changing)?;
            fresh_words(&universe.board, generation).into_iter().for_each(|word| footprint.insert(word));
            if generation == lead_in {
                words = universe.board.words_in(Area::EVERYWHERE).collect();
                start = words.iter().copied().collect();
            }
            yield_now().await;
        }

        let (mut kinds, mut courses) = (Vec::new(), Vec::new());
        for word in words {
            while let Some(first) = footprint.among(word).cells().next() {
                let mut region = footprint.take_cluster(first, Surface::Plane).await;
                let reach = region.iter().map(|word| word.bounds()).reduce(Area::union).unwrap_or_default();
                region.retain_mut(|word| {
                    *word = start.among(*word);
                    word.bits != 0
                });
                let repeating = self
                    .0
                    .repeating(IsolatedPattern::on_plane(&region), generations)
                    .await
                    .ok_or(Unsettled::Changing)?;
                kinds.extend(repeating.objects.iter().map(|object| object.kind.clone()));
                courses.push(Course::of(reach, repeating.period, repeating.travel));
            }
        }
        let mut ships = courses.iter().enumerate().filter(|(_, course)| course.velocity != [0.0; 2]);
        let may_collide = ships.any(|(index, ship)| {
            courses.iter().enumerate().any(|(other, course)| {
                other != index && ship.may_meet(course) && !ship.repeats_with(course, generations)
            })
        });
        if may_collide { Err(Unsettled::MayCollide) } else { Ok(kinds) }
    }
}

impl Course {
    /// `reach` holds a whole period. The box moves smoothly, and so runs ahead of that by up to one period's travel.
    pub fn of(reach: Area, period: u64, Cell { x, y }: Cell) -> Self {
        Self {
            bounds: reach.union(reach.shifted(-x, -y)),
            period,
            velocity: [x, y].map(|far| far as f64 / period as f64),
        }
    }

    pub fn may_meet(&self, other: &Course) -> bool {
        will_meet(self.bounds, [0, 1].map(|axis| self.velocity[axis] - other.velocity[axis]), other.bounds)
    }

    /// Whether the two together repeat within `generations`. If they have not touched by then, they never will.
    fn repeats_with(&self, other: &Course, generations: u64) -> bool {
        let is_common_period = |periods: u64| (periods * self.period).is_multiple_of(other.period);
        self.velocity == other.velocity && (1..=generations / self.period).any(is_common_period)
    }
}
