//! The ring road and its one rule: a car advances if the cell ahead is empty.

use fixedbitset::FixedBitSet;
use rand::{RngExt, seq::index};

use crate::random::Stream;

#[derive(Clone, Debug)]
pub struct Road {
    cars: FixedBitSet,
    /// The cars that stood still in the last step.
    stopped: FixedBitSet,
    rng: Stream,
}

impl Road {
    /// Creates a road with cars on random cells. `cars` must not exceed `length`.
    pub fn random(length: usize, cars: usize, mut rng: Stream) -> Self {
        let mut road = FixedBitSet::with_capacity(length);
        road.extend(index::sample(&mut rng, length, cars));
        Self { cars: road, stopped: FixedBitSet::with_capacity(length), rng }
    }

    pub fn length(&self) -> usize {
        self.cars.len()
    }

    pub fn car_count(&self) -> usize {
        self.cars.count_ones(..)
    }

    pub fn density(&self) -> f64 {
        self.car_count() as f64 / self.length() as f64
    }

    /// Returns each car's cell, and whether the car stood still in the last step.
    pub fn cars(&self) -> impl Iterator<Item = (usize, bool)> {
        self.cars.ones().map(|cell| (cell, self.stopped.contains(cell)))
    }

    /// Moves all the cars at once, and returns how many moved. A car that could move waits with the chance `slowdown`.
    pub fn step(&mut self, slowdown: f64) -> usize {
        let mut next = FixedBitSet::with_capacity(self.length());
        let mut moved = 0;
        self.stopped.clear();
        for cell in self.cars.ones() {
            let ahead = if cell + 1 == self.cars.len() { 0 } else { cell + 1 };
            if self.cars.contains(ahead) || slowdown > 0.0 && self.rng.random_bool(slowdown) {
                self.stopped.insert(cell);
            } else {
                next.insert(ahead);
                moved += 1;
            }
        }
        next.union_with(&self.stopped);
        self.cars = next;
        moved
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::random::stream;

    fn picture(road: &Road) -> String {
        (0..road.length()).map(|cell| if road.cars[cell] { '1' } else { '0' }).collect()
    }

    #[test]
    fn a_queue_of_two_opens_up() {
        let mut road = Road::random(4, 0, stream(0, &[]));
        road.cars.extend([0, 1]);
        assert_eq!((picture(&road), road.step(0.0), picture(&road)), ("1100".into(), 1, "1010".into()));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_step_is_wolframs_rule_184(length in 1..150_usize, share in 0..=100_usize, seed: u64) {
            let mut road = Road::random(length, length * share / 100, stream(seed, &[]));
            let before = road.cars.clone();
            road.step(0.0);
            for cell in 0..length {
                let pattern = [length - 1, 0, 1].iter().fold(0, |bits, offset| bits << 1 | u8::from(before[(cell + offset) % length]));
                prop_assert_eq!(road.cars[cell], 184 >> pattern & 1 == 1);
            }
        }

        #[test]
        fn the_number_of_cars_never_changes(length in 1..150_usize, share in 0..=100_usize, slowdown in 0.0..=1.0, seed: u64) {
            let mut road = Road::random(length, length * share / 100, stream(seed, &[]));
            for _ in 0..30 {
                road.step(slowdown);
                prop_assert_eq!(road.car_count(), length * share / 100);
            }
        }
    }
}
