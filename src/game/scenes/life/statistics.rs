//! What is known about the board: its population over time, and whether it has settled.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{LIFE, sandbox::Sandbox};
use crate::{
    game::{
        platform::system::threads::Task,
        shell::{
            chart::{Axis, Chart, PlotLine, PlotStyle},
            prelude::*,
        },
    },
    life::{Behaviour, settled},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardStatistics>();
    app.add_systems(Update, (update_statistics, fill_chart).chain().in_set(LIFE).in_set(Frame::Derive));
}

const PLOTTED_POINTS: usize = 2000;
/// The most bytes of board that are counted in a second. Above that, only one generation a frame is counted.
const COUNTING_BUDGET: f64 = 50e6;
const FASTEST_FULLY_COUNTED: f64 = 1000.0;
const SETTLING_CHECK_INTERVAL: Duration = Duration::from_millis(700);

#[derive(Resource, Default)]
pub struct BoardStatistics {
    /// The population of each counted generation, as (generation, population).
    populations: VecDeque<(u64, u128)>,
    /// The populations of later generations, which a leap will pass over.
    upcoming: VecDeque<(u64, u128)>,
    revision: Option<u64>,
    settled: Option<Behaviour>,
    checking: Option<Task<Option<Behaviour>>>,
    /// The time and the generation of the last check for settling.
    last_check: (Duration, u64),
}

impl BoardStatistics {
    pub fn population(&self) -> u128 {
        self.populations.back().map_or(0, |&(_, population)| population)
    }

    pub fn settled(&self) -> Option<Behaviour> {
        self.settled
    }

    /// Forgets what a change to the board has made untrue, and counts the board as it is.
    pub fn forget_outdated(&mut self, sandbox: &Sandbox) {
        if self.revision.replace(sandbox.revision()) != Some(sandbox.revision()) {
            let (first, generation) = (*sandbox.history().range().start(), sandbox.universe().generation);
            self.upcoming.clear();
            self.populations.retain(|&(counted, _)| (first..generation).contains(&counted));
            (self.settled, self.checking, self.last_check.1) = (None, None, generation);
            self.count(sandbox);
        }
    }

    /// Takes the populations from `generation` on, so that the plot can show those that a leap skips.
    pub fn expect_populations(&mut self, generation: u64, populations: &[u128]) {
        let every = populations.len().div_ceil(PLOTTED_POINTS).max(1);
        self.upcoming = (generation..=u64::MAX).zip(populations.iter().copied()).step_by(every).collect();
    }

    /// `rate` is in generations a second.
    pub fn count_if_cheap(&mut self, sandbox: &Sandbox, rate: f64) {
        if rate <= FASTEST_FULLY_COUNTED && rate * sandbox.board().bytes() as f64 <= COUNTING_BUDGET {
            self.count(sandbox);
        }
    }

    fn count(&mut self, sandbox: &Sandbox) {
        let generation = sandbox.universe().generation;
        while let Some((passed, population)) = self.upcoming.pop_front_if(|(passed, _)| *passed < generation) {
            self.plot(passed, || population);
        }
        self.plot(generation, || sandbox.universe().population());
    }

    fn plot(&mut self, generation: u64, population: impl FnOnce() -> u128) {
        if self.populations.back().is_none_or(|&(counted, _)| counted < generation) {
            if self.populations.len() == PLOTTED_POINTS {
                self.populations.pop_front();
            }
            self.populations.push_back((generation, population()));
        }
    }

    fn check_for_settling(&mut self, sandbox: &Sandbox, now: Duration) {
        if let Some(behaviour) = self.checking.as_mut().and_then(Task::check) {
            (self.settled, self.checking) = (behaviour, None);
        }
        let (last_time, last_generation) = self.last_check;
        let is_due = now >= last_time + SETTLING_CHECK_INTERVAL && sandbox.universe().generation != last_generation;
        if is_due && self.checking.is_none() && self.settled.is_none() {
            let universe = sandbox.universe().clone();
            self.last_check = (now, universe.generation);
            self.checking = Some(Task::spawn(async move { settled(universe.unmarked().into_owned()).await }));
        }
    }
}

fn update_statistics(mut statistics: ResMut<BoardStatistics>, sandbox: Res<Sandbox>, time: Res<Time<Real>>) {
    statistics.forget_outdated(&sandbox);
    statistics.count(&sandbox);
    statistics.check_for_settling(&sandbox, time.elapsed());
}

fn fill_chart(
    mut chart: ResMut<Chart>,
    mut status: ResMut<SceneStatus>,
    statistics: Res<BoardStatistics>,
    sandbox: Res<Sandbox>,
    settings: Res<Settings>,
) {
    status.explanation = Some(sandbox.universe().rule.explanation());
    let points: Vec<_> =
        statistics.populations.iter().map(|&(generation, population)| [generation as f64, population as f64]).collect();
    let first = points.first().map_or(0.0, |point| point[0]);
    let (last, peak) = (sandbox.universe().generation as f64, points.iter().map(|point| point[1]).fold(1.0, f64::max));
    *chart = Chart {
        title: "Population over time",
        x: Axis { title: "Generation", span: [first, last.max(first + 30.0)], decimals: 0 },
        y: Axis { title: "Population", span: [0.0, peak], decimals: 0 },
        series: vec![PlotLine {
            name: "Live cells".to_owned(),
            colour: settings.colours().ages[1],
            style: PlotStyle::Line,
            points,
        }],
        hint: "Run to plot it",
    };
}
