//! Flow against density: what has been measured, the sweep that measures more, and the plot of it.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use super::{
    TRAFFIC,
    run::{LENGTH, Traffic},
};
use crate::{
    game::shell::{
        chart::{Axis, Chart, PlotLine, PlotStyle},
        palette::opaque,
        prelude::*,
    },
    look::colours::{Rgb, rgb},
    traffic::{SweepPoint, ideal_flow, sweep},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Measurements>().add_observer(change_measurements);
    app.add_systems(Update, (measure, plot).chain().in_set(TRAFFIC).in_set(Frame::Derive));
    app.stay_awake_while(in_state(TRAFFIC).and_then(|measurements: Res<Measurements>| measurements.sweep.is_some()));
}

const SWEEP_STEPS: u64 = 2000;
const MOST_EARLIER_SWEEPS: usize = 4;
/// The curves' colours. They stand apart on a dark or a light ground, and with any kind of colour blindness.
const COLOURS: [Rgb; MOST_EARLIER_SWEEPS + 1] =
    [rgb(0x009e73), rgb(0x3d9be0), rgb(0xe69f00), rgb(0xcc79a7), rgb(0xd55e00)];

#[derive(Event)]
pub enum MeasureCommand {
    Sweep,
    ForgetEarlier,
}

#[derive(Default)]
struct Curve {
    slowdown_percent: usize,
    /// The measured flow for each number of cars.
    flows: BTreeMap<usize, f64>,
    is_swept: bool,
    /// An index into [`COLOURS`]. A curve keeps its colour for as long as it is plotted.
    colour: usize,
}

#[derive(Resource, Default)]
pub struct Measurements {
    current: Curve,
    /// Sweeps at other slowdowns, newest first.
    earlier: VecDeque<Curve>,
    /// What is left of the sweep under way.
    sweep: Option<Box<dyn Iterator<Item = SweepPoint> + Send + Sync>>,
}

impl Measurements {
    pub fn has_earlier_sweeps(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Switches to the curve for the road's slowdown. The old curve is kept only if it came from a sweep.
    fn follow_slowdown(&mut self, traffic: &Traffic) {
        let slowdown = traffic.slowdown_percent();
        if slowdown == self.current.slowdown_percent {
            return;
        }
        while self.advance_sweep() {}
        let known = self.earlier.iter().position(|curve| curve.slowdown_percent == slowdown);
        let known = known.and_then(|index| self.earlier.remove(index));
        if self.current.is_swept {
            self.earlier.push_front(std::mem::take(&mut self.current));
            self.earlier.truncate(MOST_EARLIER_SWEEPS);
        }
        let is_free = |colour: &usize| self.earlier.iter().all(|curve| curve.colour != *colour);
        let colour = (0..COLOURS.len()).find(is_free).unwrap_or_default();
        self.current = known.unwrap_or(Curve { slowdown_percent: slowdown, colour, ..default() });
    }

    /// Measures the sweep's next density. Returns whether there was one.
    fn advance_sweep(&mut self) -> bool {
        let Some(point) = self.sweep.as_mut().and_then(Iterator::next) else {
            self.sweep = None;
            return false;
        };
        self.current.flows.insert(point.cars, point.flow);
        true
    }
}

fn change_measurements(
    command: On<MeasureCommand>,
    mut measurements: ResMut<Measurements>,
    traffic: Res<Traffic>,
    seed: Res<Seed>,
) {
    match *command {
        MeasureCommand::Sweep => {
            measurements.follow_slowdown(&traffic);
            measurements.current.flows.clear();
            measurements.current.is_swept = true;
            let seed = seed.0.wrapping_add(traffic.steps());
            measurements.sweep = Some(Box::new(sweep(LENGTH, SWEEP_STEPS, traffic.slowdown_chance(), seed)));
        }
        MeasureCommand::ForgetEarlier => measurements.earlier.clear(),
    }
}

/// A sweep measures one density a frame, so that the plot is seen to fill in.
fn measure(mut measurements: ResMut<Measurements>, traffic: Res<Traffic>) {
    measurements.follow_slowdown(&traffic);
    measurements.advance_sweep();
    // A sweep's curve holds the sweep alone. The road on show has a dot of its own.
    if !measurements.current.is_swept {
        measurements.current.flows.extend(traffic.flow().map(|flow| (traffic.road().car_count(), flow)));
    }
}

fn plot(mut chart: ResMut<Chart>, measurements: Res<Measurements>, traffic: Res<Traffic>, settings: Res<Settings>) {
    let palette = settings.colours();
    let density = |cars: usize| cars as f64 / LENGTH as f64;
    let dots = |curve: &Curve| PlotLine {
        name: format!("Slowdown {}%", curve.slowdown_percent),
        colour: opaque(COLOURS[curve.colour]),
        style: PlotStyle::Dots(2.0),
        points: curve.flows.iter().map(|(&cars, &flow)| [density(cars), flow]).collect(),
    };
    let theory = (0..=LENGTH).map(density).map(|density| [density, ideal_flow(density, traffic.slowdown_chance())]);
    let now = traffic.flow().map(|flow| [density(traffic.road().car_count()), flow]);

    let mut series = vec![
        PlotLine {
            name: format!("Theory at {}%", traffic.slowdown_percent()),
            colour: palette.faint,
            style: PlotStyle::Line,
            points: theory.collect(),
        },
        dots(&measurements.current),
    ];
    series.extend(measurements.earlier.iter().map(dots));
    series.push(PlotLine {
        name: "This road".to_owned(),
        colour: palette.text,
        style: PlotStyle::Dots(4.0),
        points: Vec::from_iter(now),
    });
    *chart = Chart {
        title: "Flow against density",
        x: Axis { title: "Density", span: [0.0, 1.0], decimals: 2 },
        y: Axis { title: "Flow", span: [0.0, 0.5], decimals: 3 },
        series,
        hint: "",
    };
}
