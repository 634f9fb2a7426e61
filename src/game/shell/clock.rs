//! The speed that every scene runs at. The fixed tick never changes: each one adds to the generations owed, and a
//! scene's `FixedUpdate` system takes them until they, or the frame's time, run out.

use std::{collections::HashMap, time::Duration};

use bevy::{input::keyboard::Key, platform::time::Instant, prelude::*};

use super::{action::Shortcut::*, prelude::*, scene::Unit};
use crate::text::{counted, grouped};

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>().add_observer(obey_command).add_observer(stop_to_step_back);
    app.configure_sets(FixedUpdate, Stepping.run_if(has_work));
    app.add_systems(RunFixedMainLoop, begin_frame.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(FixedUpdate, add_owed.run_if(has_work).before(Stepping));
}

#[derive(Event, Clone, Copy)]
pub enum ClockCommand {
    Run,
    Stop,
    RunOrStop,
    Step,
    Faster,
    Slower,
}

/// The user has asked for another speed, though there may have been none further that way.
#[derive(Event)]
pub struct SpeedChosen;

pub static RUN_OR_STOP: Action =
    Action::new("Run or pause", &[Named(Key::Space, "Space"), Named(Key::Enter, "Enter")], |world| {
        world.trigger(ClockCommand::RunOrStop)
    });
pub static STEP: Action =
    Action::new("One step on", &[Character("N")], |world| world.trigger(ClockCommand::Step)).repeating();
pub static FASTER: Action =
    Action::new("Faster", &[Character("+"), Character("=")], |world| world.trigger(ClockCommand::Faster)).repeating();
pub static SLOWER: Action =
    Action::new("Slower", &[Character("-")], |world| world.trigger(ClockCommand::Slower)).repeating();

/// The systems that step a board. Pausing, and any overlay, stop them all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stepping;

/// The most of a frame that stepping may take, so that the window responds at any speed.
const FRAME_BUDGET: Duration = Duration::from_millis(10);
/// After a frame slower than this, as without a GPU, stepping gets a third of its budget.
const SLOW_FRAME: Duration = Duration::from_millis(30);
/// How many seconds' worth of generations can be owed, as after an AI has been thinking. Any more are dropped.
const MAX_BACKLOG: f64 = 0.25;

/// Hurrying never takes a scene past this many generations a second.
const FASTEST_HURRY: f64 = 120.0;

/// Past top speed, each step is 2^k generations for one of these k, and `LEAP_RATE` steps run in a second.
const LEAPS: [u32; 15] = [20, 22, 24, 26, 28, 30, 32, 34, 36, 40, 44, 48, 52, 56, 60];
const LEAP_RATE: f64 = 10.0;

#[derive(Clone, Copy)]
struct Speed {
    /// An index into the scene's speeds, or past them into [`LEAPS`].
    index: usize,
    /// The speed that the scene last asked for.
    suggested: f64,
    paused: bool,
}

#[derive(Resource)]
pub struct Clock {
    /// The speed of each scene that no longer has its first one.
    speeds: HashMap<Scene, Speed>,
    scene: Scene,
    owed: f64,
    single_steps: u64,
    slow_motion: Option<f64>,
    hurry: f64,
    can_pause: bool,
    /// The rate of a scene that keeps up with a clock elsewhere.
    imposed_rate: Option<f64>,
    budget: Duration,
    /// When stepping must stop in this frame. The frame's first generation sets it.
    deadline: Option<Instant>,
}

impl FromWorld for Clock {
    fn from_world(world: &mut World) -> Self {
        let scene = **world.resource::<State<Scene>>();
        Self {
            speeds: default(),
            scene,
            owed: 0.0,
            single_steps: 0,
            slow_motion: None,
            hurry: 1.0,
            can_pause: true,
            imposed_rate: None,
            budget: FRAME_BUDGET,
            deadline: None,
        }
    }
}

impl Clock {
    /// Sets a scene's speed. If the scene asked for the same speed last time, the user's own choice is kept.
    pub fn suggest_speed(&mut self, scene: Scene, rate: f64) {
        if self.speed(scene).suggested != rate {
            self.speeds.insert(scene, Speed { index: speed_index(scene, rate), suggested: rate, ..self.speed(scene) });
        }
    }

    /// Lowers a scene's speed to `rate`, if it is higher.
    pub fn limit_speed(&mut self, scene: Scene, rate: f64) {
        let speed = self.speed(scene);
        self.speeds.insert(scene, Speed { index: speed.index.min(speed_index(scene, rate)), ..speed });
    }

    pub fn set_paused(&mut self, scene: Scene, paused: bool) {
        self.speeds.insert(scene, Speed { paused, ..self.speed(scene) });
        (self.owed, self.single_steps) = (0.0, 0);
    }

    /// While the scene on show cannot pause, no [`ClockCommand`] is obeyed, and an open card does not stop it.
    pub fn set_can_pause(&mut self, can_pause: bool) {
        self.can_pause = can_pause;
    }

    pub fn can_pause(&self) -> bool {
        self.can_pause
    }

    /// Sets a rate that overrides every other. Time that the scene spends waiting is then not made up for.
    pub fn impose_rate(&mut self, rate: Option<f64>) {
        self.imposed_rate = rate;
    }

    pub fn is_paused(&self) -> bool {
        self.can_pause && self.speed(self.scene).paused
    }

    /// Returns how many generations one step covers.
    pub fn stride(&self) -> u64 {
        1 << self.leap().unwrap_or(0)
    }

    /// Returns the steps in a second, after any hurrying or slow motion.
    pub fn rate(&self) -> f64 {
        let hurried = (self.chosen_rate() * self.hurry).min(self.chosen_rate().max(FASTEST_HURRY));
        self.imposed_rate.unwrap_or(hurried.min(self.slow_motion.unwrap_or(f64::INFINITY)))
    }

    pub fn chosen_rate(&self) -> f64 {
        self.scene.speeds.get(self.speed(self.scene).index).copied().unwrap_or(LEAP_RATE)
    }

    /// Multiplies the speed without changing what the user chose.
    pub fn set_hurry(&mut self, factor: f64) {
        self.hurry = factor;
    }

    pub fn speed_label(&self) -> String {
        match (self.chosen_rate(), self.scene.unit) {
            _ if let Some(power) = self.leap() => format!("2^{power} a step"),
            (f64::INFINITY, _) => "Top speed".to_owned(),
            (rate, Unit::Step) => format!("{}/s", counted(rate as u64, "step")),
            (rate, Unit::Generation) => format!("{} gen/s", grouped(rate as u64)),
        }
    }

    /// Caps the speed without changing what the user chose. `None` lifts the cap.
    pub fn set_slow_motion(&mut self, rate: Option<f64>) {
        if rate.is_some() && self.slow_motion.is_none() {
            self.owed = self.owed.min(0.9);
        }
        self.slow_motion = rate;
    }

    /// Returns the share of the wait for the next generation that has passed, for drawing movement in between.
    pub fn progress(&self) -> f32 {
        if self.is_paused() { 1.0 } else { self.owed.min(1.0) as f32 }
    }

    /// Returns how many generations to step now, up to `most`. Report them with [`Clock::stepped`].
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

    fn speed(&self, scene: Scene) -> Speed {
        let first = || Speed {
            index: speed_index(scene, scene.first_speed),
            suggested: scene.first_speed,
            paused: scene.abilities.starts_paused,
        };
        self.speeds.get(&scene).copied().unwrap_or_else(first)
    }

    fn leap(&self) -> Option<u32> {
        Some(LEAPS[self.speed(self.scene).index.checked_sub(self.scene.speeds.len())?])
    }

    fn change_speed(&mut self, notches: isize) {
        let speed = self.speed(self.scene);
        let leaps = if self.scene.abilities.leaps { LEAPS.len() } else { 0 };
        let index = speed.index.saturating_add_signed(notches).min(self.scene.speeds.len() + leaps - 1);
        self.speeds.insert(self.scene, Speed { index, ..speed });
        self.owed = self.owed.min(0.9);
        debug!("speed {}", self.speed_label());
    }
}

/// Returns the index of the scene's slowest speed that is at least `rate`, or else of its fastest.
fn speed_index(scene: Scene, rate: f64) -> usize {
    scene.speeds.partition_point(|&speed| speed < rate).min(scene.speeds.len() - 1)
}

pub fn has_work(clock: Res<Clock>, overlay: Res<State<Overlay>>) -> bool {
    let is_covered = **overlay != Overlay::None && clock.scene != MAIN_MENU && clock.can_pause;
    !is_covered && (!clock.is_paused() || clock.single_steps > 0)
}

fn begin_frame(mut clock: ResMut<Clock>, scene: Res<State<Scene>>, time: Res<Time<Real>>) {
    if std::mem::replace(&mut clock.scene, **scene) != **scene {
        (clock.owed, clock.single_steps, clock.can_pause) = (0.0, 0, true);
        (clock.slow_motion, clock.hurry, clock.imposed_rate) = (None, 1.0, None);
    }
    clock.budget = if time.delta() > SLOW_FRAME { FRAME_BUDGET / 3 } else { FRAME_BUDGET };
    clock.deadline = None;
}

fn add_owed(mut clock: ResMut<Clock>, time: Res<Time>) {
    if !clock.is_paused() {
        let (rate, tick) = (clock.rate(), time.delta_secs_f64());
        let backlog = if clock.imposed_rate.is_some() { tick } else { MAX_BACKLOG };
        clock.owed = (clock.owed + rate * tick).min(1.0 + rate * backlog);
    }
}

fn obey_command(command: On<ClockCommand>, mut commands: Commands, mut clock: ResMut<Clock>) {
    let (scene, paused, steps) = (clock.scene, clock.is_paused(), clock.single_steps);
    match *command {
        _ if !clock.can_pause => {}
        ClockCommand::Faster | ClockCommand::Slower => {
            clock.change_speed(if matches!(*command, ClockCommand::Faster) { 1 } else { -1 });
            commands.trigger(SpeedChosen);
        }
        _ if scene == MAIN_MENU => {}
        ClockCommand::Run => clock.set_paused(scene, false),
        ClockCommand::Stop => clock.set_paused(scene, true),
        ClockCommand::RunOrStop => clock.set_paused(scene, !paused),
        ClockCommand::Step => {
            clock.set_paused(scene, true);
            clock.single_steps = steps + 1;
        }
    }
}

fn stop_to_step_back(_: On<StepBack>, mut commands: Commands) {
    commands.trigger(ClockCommand::Stop);
}
