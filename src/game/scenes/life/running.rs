//! Steps the board: in the frame while that is cheap, and otherwise in leaps that are worked out off the frame.

use std::{task::Poll, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{LIFE, commands::end_run_when_stopped, insight::Insight, sandbox::Sandbox};
use crate::{
    game::{
        platform::{
            jobs::{Job, Slice, Work},
            notice::Notice,
        },
        schedule::Frame,
        shell::{
            clock::{Clock, Stepping},
            editing::board::EditableBoard,
            scene::StepBack,
            settings::Settings,
        },
    },
    life::{Board, Engine, Leap, PlaneFull, Runner, Universe},
    text::{abridged, grouped},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Momentum>();
    app.add_observer(land).add_observer(go_to.run_if(in_state(LIFE))).add_observer(step_back.run_if(in_state(LIFE)));
    app.add_observer(go_ahead.run_if(in_state(LIFE)));
    app.add_systems(FixedUpdate, step_board.run_if(not(any_with_component::<Flight>)).in_set(LIFE).in_set(Stepping));
    app.add_systems(Update, call_off_flights.after(end_run_when_stopped).in_set(LIFE).in_set(Frame::Receive));
    app.add_systems(OnExit(LIFE), |mut momentum: ResMut<Momentum>| *momentum = default());
}

/// In words stepped, of which a million take about a millisecond.
const SLICE: u64 = 2_000_000;
const MOST_WORK_A_SECOND_IN_FRAME: f64 = 2e8;
/// At the plain speeds a leap doubles while it takes less than this, and halves when it takes much more.
const BRISK: Duration = Duration::from_millis(40);
/// So that top speed stays below the first of the leaping speeds.
const LONGEST_PLAIN_LEAP: u64 = 1 << 17;
/// A leap that takes longer shows its progress, and Stop does not wait for it.
const PATIENCE: Duration = Duration::from_millis(400);

/// Stops the board at a generation, earlier or later.
#[derive(Event)]
pub struct GoTo(pub u64);

/// Stops the board so many generations after the one on show, whatever is remembered of those.
#[derive(Event)]
pub struct GoAhead(pub u64);

/// What one leap leaves for the next.
#[derive(Resource, Default)]
struct Momentum {
    runner: Runner,
    /// The sandbox's revision and the engine that the runner has been used with.
    used_with: Option<(u64, Engine)>,
    /// At the plain speeds a leap is at most 2^this generations.
    doublings: u32,
}

/// On the job of a leap.
#[derive(Component, Clone, Copy)]
pub struct Flight {
    purpose: Purpose,
    /// The sandbox's. Any change to the board makes the leap worthless.
    revision: u64,
    start: Duration,
    destination: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Part of a run.
    Run,
    /// Ahead, while stopped.
    Step,
    /// To a generation that is remembered.
    Recall,
}

#[derive(Event)]
struct Landing {
    flight: Flight,
    result: Option<(Universe, Runner)>,
    outcome: Result<(), PlaneFull>,
}

struct Leaping(Leap, Result<(), PlaneFull>);

impl Work for Leaping {
    type Output = ((Universe, Runner), Result<(), PlaneFull>);

    fn advance(&mut self) -> Slice {
        let Poll::Ready(outcome) = self.0.advance(SLICE) else { return Slice::More(self.0.progress() as f32) };
        self.1 = outcome;
        Slice::Last
    }

    fn finish(self) -> Self::Output {
        (self.0.finish(), self.1)
    }
}

#[derive(SystemParam)]
struct Driver<'w, 's> {
    commands: Commands<'w, 's>,
    sandbox: ResMut<'w, Sandbox>,
    momentum: ResMut<'w, Momentum>,
    clock: ResMut<'w, Clock>,
    flights: Query<'w, 's, (Entity, &'static Flight, &'static Job)>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

impl Driver<'_, '_> {
    fn can_step_in_frame(&self) -> bool {
        let (board, rate) = (self.sandbox.board(), if self.clock.is_paused() { 1.0 } else { self.clock.rate() });
        match (board, self.settings.engine) {
            _ if self.clock.stride() > 1 => false,
            (Board::Tree(tree), _) if tree.is_large() => false,
            (Board::Bounded(_), _) | (_, Engine::Direct) => true,
            (_, Engine::HashLife) => false,
            (_, Engine::Auto) => board.step_cost() as f64 * rate <= MOST_WORK_A_SECOND_IN_FRAME,
        }
    }

    fn take_off(&mut self, purpose: Purpose, from: Universe, generations: u64) {
        let (revision, engine) = (self.sandbox.revision(), self.settings.engine);
        let mut runner = std::mem::take(&mut self.momentum.runner);
        if self.momentum.used_with.take() != Some((revision, engine)) {
            (runner, self.momentum.doublings) = (runner.afresh(engine), 0);
        }
        let destination = from.generation.saturating_add(generations);
        let label = format!("Going to {}", abridged(destination));
        let flight = Flight { purpose, revision, start: self.time.elapsed(), destination };
        let job =
            Job::start(label, Leaping(runner.leap(from, generations), Ok(())), move |(result, outcome), commands| {
                commands.trigger(Landing { flight, result: Some(result), outcome });
            });
        self.commands.spawn((flight, job.quiet_for(PATIENCE), DespawnOnExit(LIFE)));
    }

    /// Stops the board at the generation on show.
    fn halt(&mut self) {
        self.clock.set_paused(LIFE, true);
        self.flights.iter().for_each(|(entity, ..)| self.commands.entity(entity).despawn());
    }

    fn stop_at(&mut self, limit: PlaneFull) {
        self.commands.trigger(Notice::problem(format!("The run has stopped: {limit}")));
        self.clock.set_paused(LIFE, true);
    }
}

fn step_board(mut driver: Driver, mut insight: ResMut<Insight>) {
    insight.follow(&driver.sandbox);
    while driver.can_step_in_frame() && driver.clock.take() {
        let may_pack = driver.settings.engine == Engine::Auto;
        if let Err(limit) = driver.sandbox.step(may_pack) {
            driver.stop_at(limit);
        }
        insight.count_if_cheap(&driver.sandbox, driver.clock.rate());
    }
    let most_steps = if driver.clock.stride() > 1 { 1 } else { 1 << driver.momentum.doublings };
    // Powers of two suit HashLife.
    if let Some(steps) = driver.clock.due(most_steps).checked_ilog2().map(|power| 1 << power)
        && !driver.can_step_in_frame()
    {
        driver.clock.stepped(steps);
        let purpose = if driver.clock.is_paused() { Purpose::Step } else { Purpose::Run };
        driver.take_off(purpose, driver.sandbox.universe().clone(), steps * driver.clock.stride());
    }
}

fn land(mut landing: On<Landing>, mut driver: Driver) {
    let (Some((universe, runner)), flight) = (landing.result.take(), landing.flight) else { return };
    let Momentum { doublings, .. } = *driver.momentum;
    let doublings = match driver.time.elapsed() - flight.start {
        taken if taken < BRISK.max(2 * driver.time.delta()) => (doublings + 1).min(LONGEST_PLAIN_LEAP.ilog2()),
        taken if taken > 4 * BRISK => doublings.saturating_sub(1),
        _ => doublings,
    };
    *driver.momentum = Momentum { runner, used_with: Some((flight.revision, driver.settings.engine)), doublings };
    if flight.revision != driver.sandbox.revision() {
        return;
    }
    match flight.purpose {
        Purpose::Recall => driver.sandbox.rewind_to(universe),
        Purpose::Run | Purpose::Step => driver.sandbox.advance_to(universe),
    }
    if flight.purpose != Purpose::Run {
        debug!("leapt to generation {}", driver.sandbox.universe().generation);
    }
    if let Err(limit) = landing.outcome {
        driver.stop_at(limit);
    }
}

fn call_off_flights(mut driver: Driver) {
    for (entity, flight, job) in driver.flights {
        let is_unwanted =
            flight.revision != driver.sandbox.revision() || flight.purpose == Purpose::Run && driver.clock.is_paused();
        if job.is_cancelled() {
            driver.clock.set_paused(LIFE, true);
        } else if is_unwanted && driver.time.elapsed() > flight.start + PATIENCE {
            driver.commands.entity(entity).despawn();
        }
    }
}

fn go_to(wanted: On<GoTo>, mut driver: Driver) {
    let (generation, now) = (wanted.0, driver.sandbox.universe().generation);
    // A button that is held on the timeline asks again in every frame.
    let is_on_its_way = |flight: &Flight| {
        flight.purpose == Purpose::Recall
            && flight.destination == generation
            && flight.revision == driver.sandbox.revision()
    };
    if driver.flights.iter().any(|(_, flight, _)| is_on_its_way(flight)) {
        return;
    }
    driver.halt();
    match driver.sandbox.history().towards(generation) {
        _ if generation == now => {}
        Some(universe) if universe.generation == generation => driver.sandbox.rewind_to(universe),
        Some(earlier) => {
            let generations = generation - earlier.generation;
            driver.take_off(Purpose::Recall, earlier, generations);
        }
        None if generation > now => driver.take_off(Purpose::Step, driver.sandbox.universe().clone(), generation - now),
        None => {
            let first = grouped(*driver.sandbox.history().range().start());
            driver.commands.trigger(Notice::news(format!(
                "No generation before {first} is remembered. Reset goes back to the start."
            )));
        }
    }
}

fn go_ahead(wanted: On<GoAhead>, mut driver: Driver) {
    driver.halt();
    if wanted.0 > 0 {
        driver.take_off(Purpose::Step, driver.sandbox.universe().clone(), wanted.0);
    }
}

fn step_back(_: On<StepBack>, mut commands: Commands, sandbox: Res<Sandbox>, clock: Res<Clock>) {
    let (first, now) = (*sandbox.history().range().start(), sandbox.universe().generation);
    if now > first {
        commands.trigger(GoTo(now.saturating_sub(clock.stride()).max(first)));
    } else {
        commands.trigger(Notice::news("No earlier generation is remembered."));
    }
}
