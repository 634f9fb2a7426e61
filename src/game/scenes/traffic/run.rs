//! The road on show: steps it, and measures its flow.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::TRAFFIC;
use crate::{game::shell::prelude::*, random, traffic::Road};

pub fn plugin(app: &mut App) {
    app.init_resource::<Traffic>().add_observer(change_road).add_observer(reset.run_if(in_state(TRAFFIC)));
    app.add_systems(FixedUpdate, step_road.in_set(TRAFFIC).in_set(Stepping));
}

/// The road's length in cells. At 100, the number of cars is also the density in per cent.
pub const LENGTH: usize = 100;
const FIRST_CARS: usize = 55;
/// How many steps are kept, which is the number of rows in the space-time diagram.
pub const REMEMBERED_STEPS: usize = 100;
/// The first jams have cleared after half the road's length in steps, so flow is measured from then on.
const WARM_UP: u64 = LENGTH as u64 / 2;

#[derive(Event, Clone, Copy)]
pub enum RoadCommand {
    SetCars(usize),
    /// Sets the slowdown, in per cent.
    SetSlowdown(usize),
}

#[derive(Resource)]
pub struct Traffic {
    road: Road,
    slowdown_percent: usize,
    /// The road at earlier steps, newest first.
    past: VecDeque<Road>,
    steps: u64,
    tally: FlowTally,
    seed: u64,
}

/// What has been counted since the road or the slowdown last changed.
#[derive(Default)]
struct FlowTally {
    steps: u64,
    moves_after_warm_up: u64,
}

impl FromWorld for Traffic {
    fn from_world(world: &mut World) -> Self {
        Self::new(FIRST_CARS, 0, world.resource::<Seed>().0)
    }
}

impl Traffic {
    fn new(cars: usize, slowdown_percent: usize, seed: u64) -> Self {
        let road = Road::random(LENGTH, cars, random::stream(seed, &[]));
        Self { road, slowdown_percent, past: default(), steps: 0, tally: default(), seed }
    }

    pub fn road(&self) -> &Road {
        &self.road
    }

    pub fn slowdown_percent(&self) -> usize {
        self.slowdown_percent
    }

    pub fn slowdown_chance(&self) -> f64 {
        self.slowdown_percent as f64 / 100.0
    }

    /// The remembered roads, from the oldest to the present one.
    pub fn history(&self) -> impl Iterator<Item = &Road> {
        self.past.iter().rev().chain([&self.road])
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn flow(&self) -> Option<f64> {
        let measured_steps = self.tally.steps.checked_sub(WARM_UP).filter(|&steps| steps > 0)?;
        Some(self.tally.moves_after_warm_up as f64 / (measured_steps * LENGTH as u64) as f64)
    }

    fn step(&mut self) {
        self.past.truncate(REMEMBERED_STEPS - 2);
        self.past.push_front(self.road.clone());
        let moved = self.road.step(self.slowdown_chance()) as u64;
        self.tally.moves_after_warm_up += if self.tally.steps >= WARM_UP { moved } else { 0 };
        self.tally.steps += 1;
        self.steps += 1;
    }
}

fn step_road(mut traffic: ResMut<Traffic>, mut clock: ResMut<Clock>) {
    while clock.take() {
        traffic.step();
    }
}

fn change_road(command: On<RoadCommand>, mut traffic: ResMut<Traffic>) {
    match *command {
        RoadCommand::SetCars(cars) => {
            *traffic = Traffic::new(cars, traffic.slowdown_percent, traffic.seed.wrapping_add(1))
        }
        RoadCommand::SetSlowdown(percent) => (traffic.slowdown_percent, traffic.tally) = (percent, default()),
    }
}

fn reset(_: On<Reset>, mut commands: Commands, traffic: Res<Traffic>) {
    commands.trigger(RoadCommand::SetCars(traffic.road.car_count()));
}
