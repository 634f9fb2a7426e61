//! The run on show: starts it from the form, and steps it.

use bevy::prelude::*;

use super::form::Form;
use crate::{
    ant::{Colony, Highway, HighwayWatch},
    game::{
        Frame, Seed,
        action::Action,
        clock::{Clock, Stepping},
        notice::Notice,
        pointer::BoardInput,
        scene::Scene,
        view::View,
    },
    life::Area,
    random::{self, Stream},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_message::<StartRun>();
    app.add_systems(OnEnter(Scene::Ant), set_up.run_if(not(resource_exists::<Walk>)));
    app.add_systems(FixedUpdate, step_ants.run_if(in_state(Scene::Ant)).in_set(Stepping));
    app.add_systems(Update, (restart, add_ants).chain().run_if(in_state(Scene::Ant)).in_set(Frame::Commands));
}

/// In steps a second: the highway appears after ten seconds.
const FIRST_SPEED: f64 = 1000.0;
/// Steps between looks at the frame's budget.
const BATCH: u64 = 5000;

/// Builds the board from the form, and runs it.
#[derive(Message)]
pub struct StartRun;

#[derive(Resource)]
pub struct Walk {
    colony: Colony,
    watch: HighwayWatch,
    last_step: u64,
}

/// For random starts.
#[derive(Resource)]
struct Dice(Stream);

impl Walk {
    fn from_form(form: &Form, dice: &mut Dice) -> Option<Self> {
        let (setup, last_step) = form.read(&mut dice.0)?;
        Some(Self { colony: Colony::new(setup), watch: default(), last_step })
    }

    pub fn colony(&self) -> &Colony {
        &self.colony
    }

    pub fn highway(&self) -> Option<Highway> {
        self.watch.found()
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.colony.setup().columns, self.colony.setup().rows)
    }

    pub fn last_step(&self) -> u64 {
        self.last_step
    }

    pub fn steps_left(&self) -> u64 {
        self.last_step - self.colony.steps()
    }
}

fn set_up(
    mut commands: Commands,
    form: Res<Form>,
    seed: Res<Seed>,
    mut clock: ResMut<Clock>,
    mut view: ResMut<View>,
) -> Result {
    let mut dice = Dice(random::stream(seed.0, &[]));
    let walk = Walk::from_form(&form, &mut dice).ok_or("the ant's form starts out valid")?;
    clock.set_speed(Scene::Ant, FIRST_SPEED);
    clock.set_paused(Scene::Ant, true);
    view.frame(Scene::Ant, walk.area());
    commands.insert_resource(walk);
    commands.insert_resource(dice);
    Ok(())
}

fn step_ants(mut walk: ResMut<Walk>, mut clock: ResMut<Clock>) {
    while let steps @ 1.. = clock.due(BATCH.min(walk.steps_left())) {
        let Walk { colony, watch, .. } = &mut *walk;
        watch.run(colony, steps);
        clock.stepped(steps);
    }
    if walk.steps_left() == 0 {
        clock.set_paused(Scene::Ant, true);
    }
}

fn restart(
    (mut actions, mut starts): (MessageReader<Action>, MessageReader<StartRun>),
    (mut walk, mut dice, form): (ResMut<Walk>, ResMut<Dice>, Res<Form>),
    (mut clock, mut view): (ResMut<Clock>, ResMut<View>),
    mut notices: MessageWriter<Notice>,
) {
    let (resets, starts) = (actions.read().filter(|&&action| action == Action::Reset).count(), starts.read().count());
    if resets + starts == 0 {
        return;
    }
    let Some(new) = Walk::from_form(&form, &mut dice) else {
        notices.write(Notice::problem("Correct the form first. The board is kept"));
        return;
    };
    *walk = new;
    clock.set_paused(Scene::Ant, starts == 0);
    view.frame(Scene::Ant, walk.area());
}

fn add_ants(mut inputs: MessageReader<BoardInput>, mut walk: ResMut<Walk>, mut notices: MessageWriter<Notice>) {
    for input in inputs.read() {
        if let BoardInput::Press(cell) = input {
            notices.write_batch(walk.colony.add_ant(cell.y, cell.x).err().map(Notice::problem));
        }
    }
}
