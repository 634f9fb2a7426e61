//! Steps the board: in the frame while that is cheap, and otherwise in leaps that are worked out off the frame.

use std::{task::Poll, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{LIFE, commands::end_run_when_stopped, sandbox::Sandbox, statistics::BoardStatistics};
use crate::{
    game::{
        platform::jobs::{Slice, Work},
        shell::prelude::*,
    },
    life::{Board, Engine, Leap, PlaneFull, Runner, Surface, Universe},
    text::{abridged, grouped},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LeapEngine>();
    app.add_observer(go_to.run_if(in_state(LIFE))).add_observer(go_ahead.run_if(in_state(LIFE)));
    app.add_observer(step_back.run_if(in_state(LIFE)));
    let is_leaping = any_with_component::<PendingLeap>;
    app.add_systems(FixedUpdate, step_board.run_if(not(is_leaping)).in_set(LIFE).in_set(Stepping));
    app.add_systems(Update, cancel_unwanted_leaps.after(end_run_when_stopped).in_set(LIFE).in_set(Frame::Receive));
    app.add_systems(OnExit(LIFE), |mut leap_engine: ResMut<LeapEngine>| *leap_engine = default());
}

/// Work is counted in words stepped, of which a million take about a millisecond.
const SLICE_WORK: u64 = 2_000_000;
const MOST_WORK_A_SECOND_IN_FRAME: f64 = 2e8;
/// At speeds of one generation a step, leaps double while they take less than this, and halve if they take far more.
const QUICK_LEAP: Duration = Duration::from_millis(40);
/// Limits the length of leaps, so that top speed stays below the first speed of many generations a step.
const MOST_DOUBLINGS: u32 = 17;
/// A leap that takes longer than this shows its progress, and Stop does not wait for it.
const SLOW_LEAP: Duration = Duration::from_millis(400);

/// Stops the board at a generation, earlier or later.
#[derive(Event)]
pub struct GoTo(pub u64);

/// Runs this many generations on from the one on show, ignoring any remembered later ones, and stops.
#[derive(Event)]
pub struct GoAhead(pub u64);

/// What is carried from one leap to the next: what the runner has learnt, and how long a leap may be.
#[derive(Resource, Default)]
struct LeapEngine {
    runner: Runner,
    /// The sandbox's revision and the engine that the runner has been used with.
    used_with: Option<(u64, Engine)>,
    /// At speeds of one generation a step, a leap is at most `1 << doublings` generations.
    doublings: u32,
}

/// Marks the job that is working out a leap.
#[derive(Component, Clone, Copy)]
pub struct PendingLeap {
    purpose: LeapPurpose,
    /// The sandbox's revision when the leap began. Any change to the board since makes the result useless.
    revision: u64,
    start: Duration,
    destination: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LeapPurpose {
    /// The board is running, and the leap is one part of the run.
    Run,
    /// The board is stopped, and goes ahead.
    Step,
    /// The board goes to a remembered generation, which is worked out from an earlier snapshot.
    Rewind,
}

struct LeapWork(Leap, Result<(), PlaneFull>);
type LeapOutput = ((Universe, Runner), Result<(), PlaneFull>);

impl Work for LeapWork {
    type Output = LeapOutput;

    fn advance(&mut self) -> Slice {
        let Poll::Ready(outcome) = self.0.advance(SLICE_WORK) else {
            return Slice::More(self.0.progress() as f32);
        };
        self.1 = outcome;
        Slice::Last
    }

    fn finish(self) -> Self::Output {
        (self.0.finish(), self.1)
    }
}

#[derive(SystemParam)]
struct RunController<'w, 's> {
    commands: Commands<'w, 's>,
    sandbox: ResMut<'w, Sandbox>,
    leap_engine: ResMut<'w, LeapEngine>,
    clock: ResMut<'w, Clock>,
    leaps: Query<'w, 's, (Entity, &'static PendingLeap, &'static Job)>,
    settings: Res<'w, Settings>,
    time: Res<'w, Time<Real>>,
}

impl RunController<'_, '_> {
    fn can_step_in_frame(&self) -> bool {
        let (board, rate) = (self.sandbox.board(), if self.clock.is_paused() { 1.0 } else { self.clock.rate() });
        match (board, self.settings.engine) {
            _ if self.clock.stride() > 1 => false,
            (Board::Tree(tree), _) if tree.is_large() => false,
            (_, Engine::Direct) => true,
            _ if board.surface() != Surface::Plane && !board.has_states() => true,
            (_, Engine::HashLife) if board.surface() == Surface::Plane => false,
            _ => board.step_cost() as f64 * rate <= MOST_WORK_A_SECOND_IN_FRAME,
        }
    }

    fn start_leap(&mut self, purpose: LeapPurpose, from: Universe, generations: u64) {
        let (revision, engine) = (self.sandbox.revision(), self.settings.engine);
        let mut runner = std::mem::take(&mut self.leap_engine.runner);
        if self.leap_engine.used_with.take() != Some((revision, engine)) {
            (runner, self.leap_engine.doublings) = (runner.afresh(engine), 0);
        }
        let destination = from.generation.saturating_add(generations);
        let label = format!("Going to {}", abridged(destination));
        let leap = PendingLeap { purpose, revision, start: self.time.elapsed(), destination };
        let work = LeapWork(runner.leap(from, generations), Ok(()));
        let job = Job::start(label, work, move |output, commands| {
            commands.run_system_cached_with(finish_leap, (leap, output))
        });
        self.commands.spawn((leap, job.quiet_for(SLOW_LEAP), DespawnOnExit(LIFE)));
    }

    /// Stops the board at the generation on show.
    fn stop(&mut self) {
        self.clock.set_paused(LIFE, true);
        self.leaps.iter().for_each(|(entity, ..)| self.commands.entity(entity).despawn());
    }

    fn stop_at_limit(&mut self, limit: PlaneFull) {
        self.commands.trigger(Notice::problem(format!("The run has stopped: {limit}")));
        self.clock.set_paused(LIFE, true);
    }
}

fn step_board(mut run: RunController, mut statistics: ResMut<BoardStatistics>) {
    statistics.forget_outdated(&run.sandbox);
    while run.can_step_in_frame() && run.clock.take() {
        let may_pack = run.settings.engine == Engine::Auto;
        if let Err(limit) = run.sandbox.step(may_pack) {
            run.stop_at_limit(limit);
        }
        statistics.count_if_cheap(&run.sandbox, run.clock.rate());
    }
    let most_steps = if run.clock.stride() > 1 { 1 } else { 1 << run.leap_engine.doublings };
    // Powers of two suit HashLife.
    if let Some(steps) = run.clock.due(most_steps).checked_ilog2().map(|power| 1 << power)
        && !run.can_step_in_frame()
    {
        run.clock.stepped(steps);
        let purpose = if run.clock.is_paused() { LeapPurpose::Step } else { LeapPurpose::Run };
        run.start_leap(purpose, run.sandbox.universe().clone(), steps * run.clock.stride());
    }
}

fn finish_leap(In((leap, output)): In<(PendingLeap, LeapOutput)>, mut run: RunController) {
    let ((universe, runner), outcome) = output;
    let doublings = run.leap_engine.doublings;
    let doublings = match run.time.elapsed() - leap.start {
        taken if taken < QUICK_LEAP.max(2 * run.time.delta()) => (doublings + 1).min(MOST_DOUBLINGS),
        taken if taken > 4 * QUICK_LEAP => doublings.saturating_sub(1),
        _ => doublings,
    };
    *run.leap_engine = LeapEngine { runner, used_with: Some((leap.revision, run.settings.engine)), doublings };
    if leap.revision != run.sandbox.revision() {
        return;
    }
    match leap.purpose {
        LeapPurpose::Rewind => run.sandbox.rewind_to(universe),
        LeapPurpose::Run | LeapPurpose::Step => run.sandbox.advance_to(universe),
    }
    if leap.purpose != LeapPurpose::Run {
        debug!("leapt to generation {}", run.sandbox.universe().generation);
    }
    if let Err(limit) = outcome {
        run.stop_at_limit(limit);
    }
}

fn cancel_unwanted_leaps(mut run: RunController) {
    for (entity, leap, job) in run.leaps {
        let is_unwanted =
            leap.revision != run.sandbox.revision() || leap.purpose == LeapPurpose::Run && run.clock.is_paused();
        if job.is_cancelled() {
            run.clock.set_paused(LIFE, true);
        } else if is_unwanted && run.time.elapsed() > leap.start + SLOW_LEAP {
            run.commands.entity(entity).despawn();
        }
    }
}

fn go_to(wanted: On<GoTo>, mut run: RunController) {
    let (generation, now) = (wanted.0, run.sandbox.universe().generation);
    // A button that is held on the timeline asks again in every frame.
    let is_on_its_way = |leap: &PendingLeap| {
        leap.purpose == LeapPurpose::Rewind && leap.destination == generation && leap.revision == run.sandbox.revision()
    };
    if run.leaps.iter().any(|(_, leap, _)| is_on_its_way(leap)) {
        return;
    }
    run.stop();
    match run.sandbox.history().towards(generation) {
        _ if generation == now => {}
        Some(universe) if universe.generation == generation => run.sandbox.rewind_to(universe),
        Some(earlier) => {
            let generations = generation - earlier.generation;
            run.start_leap(LeapPurpose::Rewind, earlier, generations);
        }
        None if generation > now => run.start_leap(LeapPurpose::Step, run.sandbox.universe().clone(), generation - now),
        None => {
            let first = grouped(*run.sandbox.history().range().start());
            let news = format!("No generation before {first} is remembered. Reset goes back to the start.");
            run.commands.trigger(Notice::news(news));
        }
    }
}

fn go_ahead(wanted: On<GoAhead>, mut run: RunController) {
    run.stop();
    if wanted.0 > 0 {
        run.start_leap(LeapPurpose::Step, run.sandbox.universe().clone(), wanted.0);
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
