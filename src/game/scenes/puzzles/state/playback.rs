//! The run that is on show, and how far it has got.

use bevy::prelude::*;

use crate::{
    game::{
        scenes::puzzles::{EDITOR, PUZZLES, actions::PlaybackCommand},
        shell::prelude::*,
    },
    pieces::Placement,
    puzzle::{level::Level, run::Run, trial::Failure},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Playback { run: Run::new(&Level::blank(), &[]), generation: 0 });
    app.add_observer(move_playback.run_if(shows_a_level)).add_observer(start_again.run_if(shows_a_level));
    app.add_observer(step_back.run_if(shows_a_level));
    for scene in [PUZZLES, EDITOR] {
        app.add_systems(FixedUpdate, step.in_set(scene).in_set(Stepping));
        app.add_systems(OnEnter(scene), |mut commands: Commands| commands.trigger(PlaybackCommand::Plan));
    }
}

pub const SPEEDS: &[f64] = &[2.0, 5.0, 10.0, 20.0, 40.0, 60.0, 120.0, 250.0];
pub const FIRST_SPEED: f64 = 60.0;

#[derive(Resource)]
pub struct Playback {
    run: Run,
    generation: u32,
}

/// Triggered when a step reaches this generation, but not when a seek does.
#[derive(Event)]
pub struct Reached(pub u32);

impl Playback {
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Shows the run of these pieces in this level. Returns whether that differs from the run that was on show.
    pub fn show(&mut self, level: &Level, pieces: &[Placement]) -> bool {
        let has_changed = self.run.level != *level || self.run.pieces != pieces;
        if has_changed {
            self.run = Run::new(level, pieces);
            self.generation = self.generation.min(self.run.end());
        }
        has_changed
    }

    pub fn is_planning(&self) -> bool {
        self.generation == 0
    }

    pub fn is_over(&self) -> bool {
        self.generation >= self.run.end()
    }

    pub fn is_won(&self) -> bool {
        self.is_over() && self.run.verdict.is_ok()
    }

    /// Returns why the run fails, but only once it has been played to its end.
    pub fn failure(&self) -> Option<Failure> {
        self.run.verdict.err().filter(|_| self.is_over())
    }
}

pub fn shows_a_level(scene: Res<State<Scene>>) -> bool {
    [PUZZLES, EDITOR].contains(&scene)
}

fn step(mut commands: Commands, mut playback: ResMut<Playback>, mut clock: ResMut<Clock>, scene: Res<State<Scene>>) {
    while !playback.is_over() && clock.take() {
        playback.generation += 1;
        commands.trigger(Reached(playback.generation));
    }
    if playback.is_over() {
        clock.set_paused(**scene, true);
    }
}

fn move_playback(
    command: On<PlaybackCommand>,
    mut playback: ResMut<Playback>,
    mut clock: ResMut<Clock>,
    scene: Res<State<Scene>>,
) {
    let (generation, is_paused) = match *command {
        PlaybackCommand::RunOrPlan if playback.is_planning() && clock.is_paused() => (0, false),
        PlaybackCommand::RunOrPlan | PlaybackCommand::Plan => (0, true),
        PlaybackCommand::Seek(generation) => (generation.min(playback.run.end()), true),
    };
    playback.generation = generation;
    clock.set_paused(**scene, is_paused);
}

fn start_again(command: On<ClockCommand>, mut playback: ResMut<Playback>) {
    if matches!(*command, ClockCommand::Run | ClockCommand::RunOrStop) && playback.is_over() {
        playback.generation = 0;
    }
}

fn step_back(_: On<StepBack>, mut playback: ResMut<Playback>) {
    playback.generation = playback.generation.saturating_sub(1);
}
