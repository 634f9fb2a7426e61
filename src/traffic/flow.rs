//! Measures the flow of traffic, which is the number of moves per cell per step.

use serde::Serialize;

use super::Road;
use crate::random;

/// The step in density from one point of a sweep to the next, in per cent.
const SWEEP_STRIDE: usize = 2;

#[derive(Serialize)]
pub struct SweepPoint {
    pub cars: usize,
    pub density: f64,
    pub flow: f64,
    pub theory: f64,
}

/// Measures the flow at densities from an empty road to a full one. Each point is computed when it is asked for.
pub fn sweep(length: usize, steps: u64, slowdown: f64, seed: u64) -> impl ExactSizeIterator<Item = SweepPoint> {
    let mut counts: Vec<_> = (0..=100).step_by(SWEEP_STRIDE).map(|percent| (length * percent + 50) / 100).collect();
    counts.dedup();
    counts.into_iter().map(move |cars| {
        let mut road = Road::random(length, cars, random::stream(seed, &[cars as u64]));
        let (density, flow) = (road.density(), measure_flow(&mut road, steps, slowdown, |_| {}));
        SweepPoint { cars, density, flow, theory: ideal_flow(density, slowdown) }
    })
}

/// Runs the road, and measures the last half of the run, when the first jams have sorted themselves out.
/// `watch` sees the road after each step.
pub fn measure_flow(road: &mut Road, steps: u64, slowdown: f64, mut watch: impl FnMut(&Road)) -> f64 {
    let warm_up = steps / 2;
    let mut moves = 0;
    for step in 0..steps {
        let moved = road.step(slowdown) as u64;
        moves += if step < warm_up { 0 } else { moved };
        watch(road);
    }
    moves as f64 / ((steps - warm_up).max(1) * road.length() as u64) as f64
}

/// Returns the exact steady flow of a long road. Without slowdown it is min(density, 1 - density).
pub fn ideal_flow(density: f64, slowdown: f64) -> f64 {
    (1.0 - (1.0 - 4.0 * (1.0 - slowdown) * density * (1.0 - density)).max(0.0).sqrt()) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream;

    #[test]
    fn steady_flow_is_the_lesser_of_cars_and_gaps() {
        for cars in 0..=100 {
            let flow = measure_flow(&mut Road::random(100, cars, stream(7, &[])), 200, 0.0, |_| {});
            assert_eq!(flow, cars.min(100 - cars) as f64 / 100.0);
            assert!((flow - ideal_flow(cars as f64 / 100.0, 0.0)).abs() < 1e-9);
        }
    }

    #[test]
    fn flow_with_slowdown_follows_the_theory() {
        for cars in [100, 500, 800] {
            let flow = measure_flow(&mut Road::random(1000, cars, stream(7, &[])), 2000, 0.3, |_| {});
            assert!((flow - ideal_flow(cars as f64 / 1000.0, 0.3)).abs() < 0.005);
        }
    }
}
