//! The road on show: steps it, and measures its flow.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;

use crate::{
    game::{
        Frame, Seed,
        action::Action,
        clock::{Clock, Stepping},
        idle::stay_awake,
        scene::Scene,
    },
    random,
    traffic::{Road, measure_flow},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TrafficCommand>();
    app.add_systems(OnEnter(Scene::Traffic), set_up.run_if(not(resource_exists::<Traffic>)));
    app.add_systems(FixedUpdate, step_road.run_if(in_state(Scene::Traffic)).in_set(Stepping));
    let is_sweeping = |traffic: Option<Res<Traffic>>| traffic.is_some_and(|traffic| traffic.sweep.is_some());
    app.add_systems(
        Update,
        (obey, (sweep, stay_awake).run_if(is_sweeping))
            .chain()
            .run_if(in_state(Scene::Traffic))
            .in_set(Frame::Commands),
    );
}

/// In cells, so that the number of cars is also the density in per cent.
pub const LENGTH: usize = 100;
const FIRST_CARS: usize = 55;
/// In steps a second.
const FIRST_SPEED: f64 = 10.0;
/// The rows of the space-time diagram.
pub const REMEMBERED_STEPS: usize = 100;
/// The first jams have cleared after half the road's length in steps, so flow is measured from then on.
const WARM_UP: u64 = LENGTH as u64 / 2;
const SWEEP_STEPS: u64 = 2000;
/// In cars.
const SWEEP_STRIDE: usize = 2;

#[derive(Message, Clone, Copy)]
pub enum TrafficCommand {
    SetCars(usize),
    SetSlowdown(f64),
    Sweep,
}

#[derive(Resource)]
pub struct Traffic {
    road: Road,
    slowdown: f64,
    /// Newest first.
    past: VecDeque<Road>,
    steps: u64,
    /// Since the road or the slowdown last changed: steps, and moves after the warm-up.
    tally: (u64, u64),
    /// Flow by number of cars, at this slowdown.
    measured: BTreeMap<usize, f64>,
    /// The next number of cars to measure.
    sweep: Option<usize>,
    seed: u64,
}

impl Traffic {
    pub fn road(&self) -> &Road {
        &self.road
    }

    pub fn slowdown(&self) -> f64 {
        self.slowdown
    }

    /// The remembered roads, from the oldest to the present one.
    pub fn history(&self) -> impl Iterator<Item = &Road> {
        self.past.iter().rev().chain([&self.road])
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn measured(&self) -> &BTreeMap<usize, f64> {
        &self.measured
    }

    fn new_road(&mut self, cars: usize) -> Road {
        self.seed = self.seed.wrapping_add(1);
        Road::random(LENGTH, cars, random::stream(self.seed, &[]))
    }

    fn restart(&mut self, cars: usize) {
        self.road = self.new_road(cars);
        self.past.clear();
        (self.steps, self.tally) = (0, (0, 0));
    }

    fn step(&mut self) {
        self.past.truncate(REMEMBERED_STEPS - 2);
        self.past.push_front(self.road.clone());
        let moved = self.road.step(self.slowdown) as u64;
        self.steps += 1;
        self.tally = (self.tally.0 + 1, self.tally.1 + if self.tally.0 >= WARM_UP { moved } else { 0 });
        if let Some(flow) = self.flow() {
            self.measured.insert(self.road.car_count(), flow);
        }
    }

    pub fn flow(&self) -> Option<f64> {
        let (steps, moves) = self.tally;
        (steps > WARM_UP).then(|| moves as f64 / ((steps - WARM_UP) * LENGTH as u64) as f64)
    }
}

fn set_up(mut commands: Commands, seed: Res<Seed>, mut clock: ResMut<Clock>) {
    let road = Road::random(LENGTH, FIRST_CARS, random::stream(seed.0, &[]));
    commands.insert_resource(Traffic {
        road,
        slowdown: 0.0,
        past: default(),
        steps: 0,
        tally: (0, 0),
        measured: default(),
        sweep: None,
        seed: seed.0,
    });
    clock.set_speed(Scene::Traffic, FIRST_SPEED);
}

fn step_road(mut traffic: ResMut<Traffic>, mut clock: ResMut<Clock>) {
    while clock.take() {
        traffic.step();
    }
}

fn obey(mut commands: MessageReader<TrafficCommand>, mut actions: MessageReader<Action>, mut traffic: ResMut<Traffic>) {
    let cars = traffic.road.car_count();
    let resets = actions.read().filter(|&&action| action == Action::Reset).map(|_| TrafficCommand::SetCars(cars));
    for command in resets.chain(commands.read().copied()) {
        match command {
            TrafficCommand::SetCars(cars) => traffic.restart(cars),
            TrafficCommand::SetSlowdown(chance) => {
                (traffic.slowdown, traffic.tally, traffic.sweep) = (chance, (0, 0), None);
                traffic.measured.clear();
            }
            TrafficCommand::Sweep => traffic.sweep = Some(0),
        }
    }
}

/// Measures one density a frame, on a road of its own, so that the plot is seen to fill in.
fn sweep(mut traffic: ResMut<Traffic>) {
    let Some(cars) = traffic.sweep else { return };
    let flow = measure_flow(&mut traffic.new_road(cars), SWEEP_STEPS, traffic.slowdown, |_| {});
    traffic.measured.insert(cars, flow);
    traffic.sweep = Some(cars + SWEEP_STRIDE).filter(|&next| next <= LENGTH);
}
