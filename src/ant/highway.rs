//! Notices when a lone ant has started to build a highway: the same steps over and over, into empty country.

use rustc_hash::FxHashSet;

use super::{Ant, Colony};

const MAX_PERIOD: usize = 1000;
/// How often a stretch must repeat to count.
const REPEATS: usize = 5;
const STEPS_BETWEEN_LOOKS: u64 = 200;
/// Steps remembered, enough to find where the longest period began.
const MEMORY: usize = 4 * REPEATS * MAX_PERIOD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highway {
    /// The step count from which the ant repeats itself.
    pub start: u64,
    pub period: u64,
    /// The ant when the highway was noticed.
    pub seen_at: Ant,
}

#[derive(Default)]
pub struct HighwayWatch {
    /// The ant before each of the latest steps, and the colour under it.
    trail: Vec<(Ant, u8)>,
    found: Option<Highway>,
}

impl HighwayWatch {
    pub fn found(&self) -> Option<Highway> {
        self.found
    }

    /// Runs the colony, watching for as long as there is something to find.
    pub fn run(&mut self, colony: &mut Colony, mut steps: u64) {
        while steps > 0
            && self.found.is_none()
            && let [ant] = *colony.ants()
        {
            self.trail.push((ant, colony.colour(ant.row(), ant.column()).unwrap_or_default()));
            colony.run(1);
            steps -= 1;
            if colony.steps().is_multiple_of(STEPS_BETWEEN_LOOKS) {
                self.found =
                    (2..=MAX_PERIOD.min(self.trail.len() / REPEATS)).find_map(|period| self.look(colony, period));
                if self.trail.len() >= 2 * MEMORY {
                    self.trail.drain(..MEMORY);
                }
            }
        }
        colony.run(steps);
    }

    fn look(&self, colony: &Colony, period: usize) -> Option<Highway> {
        let pairs = self.trail.iter().rev().zip(self.trail.iter().rev().skip(period));
        let offset = |now: &Ant, then: &Ant| (now.row() - then.row(), now.column() - then.column());
        let ((seen_at, _), (before, _)) = pairs.clone().next()?;
        let (down, right) = offset(seen_at, before);
        let repeating = pairs.take_while(|(now, then)| now.1 == then.1 && offset(&now.0, &then.0) == (down, right));
        let length = if (down, right) == (0, 0) { 0 } else { period + repeating.count() };
        if length < REPEATS * period {
            return None;
        }
        // An ant that paces along the side of its own work also repeats itself, but not on fresh ground.
        let (earlier, last_lap) = self.trail[self.trail.len() - length..].split_at(length - period);
        let mut visited: FxHashSet<_> = earlier.iter().map(|(ant, _)| (ant.row(), ant.column())).collect();
        let is_on_fresh_ground =
            last_lap.iter().all(|(ant, colour)| !visited.insert((ant.row(), ant.column())) || *colour == 0);
        let is_clear_ahead = last_lap.iter().all(|(ant, _)| {
            let ahead = (REPEATS as i32..)
                .map_while(|laps| colony.colour(ant.row() + laps * down, ant.column() + laps * right));
            ahead.max() == Some(0)
        });
        (is_on_fresh_ground && is_clear_ahead).then(|| Highway {
            start: colony.steps() - length as u64,
            period: period as u64,
            seen_at: *seen_at,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ant::Setup;

    fn watch(rule: &str, side: i32, steps: u64) -> Option<(u64, u64)> {
        let mut colony = Colony::new(Setup { rule: rule.parse().unwrap(), ..Setup::new(side, side) });
        let mut watch = HighwayWatch::default();
        watch.run(&mut colony, steps);
        assert_eq!(colony.steps(), steps);
        watch.found().map(|highway| (highway.start, highway.period))
    }

    #[test]
    fn the_highway_starts_at_step_9977_with_period_104() {
        assert_eq!(watch("RL", 201, 12_000), Some((9977, 104)));
    }

    #[test]
    fn ants_that_build_none_raise_no_alarm() {
        for rule in ["LLRR", "RLR", "LRRRRRLLR", "RR"] {
            assert_eq!(watch(rule, 1000, 300_000), None, "{rule}");
        }
    }
}
