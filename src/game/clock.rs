//! The speed that every scene runs at. The fixed tick never changes: each one adds to the generations owed, and a
//! scene's `FixedUpdate` system takes them until they, or the frame's time, run out.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{
    Frame,
    action::Action,
    scene::{Overlay, PerScene, Scene},
};
use crate::text::{counted, grouped};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clock>();
    app.configure_sets(FixedUpdate, Stepping.run_if(has_work));
    app.add_systems(PreUpdate, renew_budget);
    app.add_systems(FixedUpdate, add_owed.run_if(has_work).before(Stepping));
    app.add_systems(FixedPreUpdate, follow_scene);
    app.add_systems(Update, (follow_scene, obey).chain().in_set(Frame::Commands));
}

/// The systems that step a board. Pausing, and any overlay, stop them all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stepping;

/// In generations a second.
const SPEEDS: [f64; 16] =
    [1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 250.0, 500.0, 1e3, 3e3, 1e4, 1e5, 1e6, f64::INFINITY];
/// The most of a frame that stepping may take, so that the window answers at any speed.
const FRAME_BUDGET: Duration = Duration::from_millis(10);
/// After a frame slower than this, as without a GPU, stepping gets a third of its budget.
const SLOW_FRAME: Duration = Duration::from_millis(30);
/// Seconds of generations that can be owed, as after an AI's pause for thought. More is dropped, not chased.
const MAX_BACKLOG: f64 = 0.25;

#[derive(Clone, Copy, Default)]
struct Pace {
    /// An index into [`SPEEDS`].
    gear: usize,
    paused: bool,
}

#[derive(Resource, Default)]
pub struct Clock {
    paces: PerScene<Pace>,
    scene: Scene,
    owed: f64,
    single_steps: u64,
    slow_motion: Option<f64>,
    budget: Duration,
    /// Set by the first generation of a frame.
    deadline: Option<Instant>,
}

impl Clock {
    /// Sets a scene's speed to the nearest at or above `rate`.
    pub fn set_speed(&mut self, scene: Scene, rate: f64) {
        self.paces[scene].gear = SPEEDS.partition_point(|&speed| speed < rate);
    }

    pub fn set_paused(&mut self, scene: Scene, paused: bool) {
        self.paces[scene].paused = paused;
        (self.owed, self.single_steps) = (0.0, 0);
    }

    pub fn is_paused(&self) -> bool {
        self.paces[self.scene].paused
    }

    /// In generations a second, slow motion included.
    pub fn rate(&self) -> f64 {
        SPEEDS[self.paces[self.scene].gear].min(self.slow_motion.unwrap_or(f64::INFINITY))
    }

    pub fn speed_label(&self) -> String {
        match SPEEDS[self.paces[self.scene].gear] {
            f64::INFINITY => "Top speed".to_owned(),
            speed if matches!(self.scene, Scene::Ant | Scene::Traffic) => {
                format!("{}/s", counted(speed as u64, "step"))
            }
            speed => format!("{} gen/s", grouped(speed as u64)),
        }
    }

    /// Caps the speed until it is lifted again, without changing what the user chose.
    pub fn set_slow_motion(&mut self, rate: Option<f64>) {
        if rate.is_some() && self.slow_motion.is_none() {
            self.owed = self.owed.min(0.9);
        }
        self.slow_motion = rate;
    }

    /// How far it is from the last generation to the next, from 0 to 1, for drawing movement in between.
    pub fn progress(&self) -> f32 {
        if self.is_paused() { 1.0 } else { self.owed.min(1.0) as f32 }
    }

    /// How many generations to step now, up to `most`. Report them with [`Clock::stepped`].
    pub fn due(&mut self, most: u64) -> u64 {
        let due = if self.is_paused() { self.single_steps } else { self.owed as u64 };
        let has_time = due > 0 && Instant::now() < *self.deadline.get_or_insert_with(|| Instant::now() + self.budget);
        if has_time { due.min(most) } else { 0 }
    }

    pub fn stepped(&mut self, generations: u64) {
        self.owed = (self.owed - generations as f64).max(0.0);
        self.single_steps = self.single_steps.saturating_sub(generations);
    }

    /// Takes one generation, if one is due.
    pub fn take(&mut self) -> bool {
        let due = self.due(1);
        self.stepped(due);
        due > 0
    }

    fn shift(&mut self, gears: isize) {
        let gear = &mut self.paces[self.scene].gear;
        *gear = gear.saturating_add_signed(gears).min(SPEEDS.len() - 1);
        self.owed = self.owed.min(0.9);
        debug!("speed {}", self.speed_label());
    }
}

pub fn has_work(clock: Res<Clock>, scene: Res<State<Scene>>, overlay: Res<State<Overlay>>) -> bool {
    let is_covered = *overlay.get() != Overlay::None && *scene.get() != Scene::Title;
    !is_covered && (!clock.paces[*scene.get()].paused || clock.single_steps > 0)
}

fn renew_budget(mut clock: ResMut<Clock>, time: Res<Time<Real>>) {
    clock.budget = if time.delta() > SLOW_FRAME { FRAME_BUDGET / 3 } else { FRAME_BUDGET };
    clock.deadline = None;
}

fn follow_scene(mut clock: ResMut<Clock>, scene: Res<State<Scene>>) {
    if clock.scene != *scene.get() {
        *clock = Clock { paces: clock.paces, budget: clock.budget, scene: *scene.get(), ..default() };
    }
}

fn add_owed(mut clock: ResMut<Clock>, time: Res<Time>) {
    if !clock.is_paused() {
        let rate = clock.rate();
        clock.owed = (clock.owed + rate * time.delta_secs_f64()).min(1.0 + rate * MAX_BACKLOG);
    }
}

fn obey(mut actions: MessageReader<Action>, mut clock: ResMut<Clock>) {
    for action in actions.read() {
        let (scene, paused, steps) = (clock.scene, clock.is_paused(), clock.single_steps);
        match action {
            _ if scene == Scene::Title => {}
            Action::Run => clock.set_paused(scene, false),
            Action::Stop | Action::StepBack => clock.set_paused(scene, true),
            Action::RunOrStop => clock.set_paused(scene, !paused),
            Action::Step => {
                clock.set_paused(scene, true);
                clock.single_steps = steps + 1;
            }
            Action::Faster => clock.shift(1),
            Action::Slower => clock.shift(-1),
            _ => {}
        }
    }
}
