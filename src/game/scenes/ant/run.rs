//! The run on show: starts it from the form, and steps it.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use super::{
    ANT,
    form::{AntForm, RunPlan},
};
use crate::{
    ant::{Colony, NoRoom, Walk},
    film::film_ant,
    game::shell::{
        gif::{GifOffer, GifRange},
        prelude::*,
    },
    life::{Area, Cell},
    random::{self, Stream},
    text::counted,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<AntForm>().add_observer(restart);
    app.add_systems(OnEnter(ANT), set_up.run_if(not(resource_exists::<AntRun>)));
    app.add_systems(FixedUpdate, step_ants.in_set(ANT).in_set(Stepping));
    app.add_systems(Update, explain_rule.in_set(ANT).in_set(Frame::Derive));
    app.add_observer(
        (|_: On<Reset>, mut commands: Commands| commands.trigger(Restart { runs: false })).run_if(in_state(ANT)),
    );
    app.add_observer(step_back.run_if(in_state(ANT))).add_observer(add_ant.run_if(in_state(ANT)));
    app.add_observer(offer_gif.run_if(in_state(ANT)));
}

/// In steps a second. At the first speed the highway appears after ten seconds.
pub const SPEED: f64 = 1000.0;
const SHOWPIECE_SPEED: f64 = 3000.0;
/// The showpiece opens this many steps in, when it has a shape.
const HEAD_START: u64 = 300_000;
/// How many steps are run between checks of the frame's time budget.
const BATCH: u64 = 5000;
/// A GIF of more steps than this would take too long to make.
const MOST_FILMED_STEPS: u64 = 100_000_000;

/// Rebuilds the board from the form. With `runs`, as for Start, the added ants are kept and the run begins.
#[derive(Event)]
pub struct Restart {
    pub runs: bool,
}

#[derive(Resource, Deref)]
pub struct AntRun {
    #[deref]
    walk: Walk,
    plan: RunPlan,
    /// Where each ant after the first was put.
    added: Vec<Cell>,
    /// The source of random starting cells.
    chance: Stream,
}

impl AntRun {
    fn new(plan: RunPlan, mut chance: Stream) -> Self {
        Self { walk: Walk::new(plan.setup(&mut chance)), plan, added: Vec::new(), chance }
    }

    fn add_ant(&mut self, cell: Cell) -> Result<(), NoRoom> {
        self.walk.add_ant(cell.y as i32, cell.x as i32).map(|()| self.added.push(cell))
    }

    pub fn plan(&self) -> RunPlan {
        self.plan
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.plan.board.columns.into(), self.plan.board.rows.into())
    }

    pub fn steps_left(&self) -> u64 {
        self.plan.steps - self.colony().steps()
    }
}

fn set_up(mut commands: Commands, seed: Res<Seed>, mut view: ResMut<View>, mut clock: ResMut<Clock>) {
    let mut run = AntRun::new(RunPlan::showpiece(), random::stream(seed.0, &[]));
    run.walk.run(HEAD_START);
    clock.suggest_speed(ANT, SHOWPIECE_SPEED);
    view.frame(ANT, run.area());
    commands.insert_resource(run);
}

fn step_ants(mut run: ResMut<AntRun>, mut clock: ResMut<Clock>) {
    while let steps @ 1.. = clock.due(BATCH.min(run.steps_left())) {
        run.walk.run(steps);
        clock.stepped(steps);
    }
    if run.steps_left() == 0 {
        clock.set_paused(ANT, true);
    }
}

fn explain_rule(mut status: ResMut<SceneStatus>, run: Res<AntRun>) {
    status.explanation = Some(run.plan.board.rule.explanation());
}

fn restart(
    wanted: On<Restart>,
    mut commands: Commands,
    mut run: ResMut<AntRun>,
    form: Res<AntForm>,
    mut clock: ResMut<Clock>,
    mut view: ResMut<View>,
) {
    let Some(plan) = commands.report(form.read().ok_or("Correct the form first. The board is kept")) else { return };
    let added = if wanted.runs { std::mem::take(&mut run.added) } else { Vec::new() };
    *run = AntRun::new(plan, run.chance.clone());
    if let left_out @ 1.. = added.into_iter().filter(|&cell| run.add_ant(cell).is_err()).count() {
        commands
            .trigger(Notice::news(format!("{} would start off this board.", counted(left_out as u64, "added ant"))));
    }
    clock.suggest_speed(ANT, SPEED);
    clock.set_paused(ANT, !wanted.runs);
    view.frame(ANT, run.area());
}

fn step_back(_: On<StepBack>, mut commands: Commands, mut run: ResMut<AntRun>) {
    if !run.walk.step_back() {
        commands.trigger(Notice::news("No earlier step is remembered."));
    }
    let ants = run.colony().ants().len();
    run.added.truncate(ants - 1);
}

fn add_ant(input: On<BoardInput>, mut commands: Commands, mut run: ResMut<AntRun>) {
    if let BoardInput::Press(cell) = *input {
        commands.report(run.add_ant(cell));
    }
}

fn offer_gif(_: On<SaveGif>, mut commands: Commands, run: Res<AntRun>, settings: Res<Settings>) {
    let colours = settings.colours().board;
    let (colony, note) = match run.steps_left() {
        0 => (Colony::new(*run.colony().setup()), "It starts from the first step, with one ant."),
        _ => (run.colony().clone(), "It starts from this step."),
    };
    commands.trigger(GifOffer {
        file_stem: "ant".to_owned(),
        note,
        stretch: GifRange::Ahead {
            label: "Steps",
            most: MOST_FILMED_STEPS,
            suggested: run.plan.steps.min(MOST_FILMED_STEPS),
        },
        object: None,
        film: Arc::new(move |stretch: RangeInclusive<u64>| film_ant(colony.clone(), *stretch.end(), &colours)),
    });
}
