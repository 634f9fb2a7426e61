//! What is known about the board: its population over time, whether it has settled, and what it is.

use std::{collections::VecDeque, time::Duration};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{sandbox::Sandbox, tools::Hand};
use crate::{
    game::{
        Frame,
        action::{Action, on_action},
        idle::stay_awake,
        notice::Notice,
        scene::Scene,
    },
    life::{Behaviour, Board, Surface, Universe, identify},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Insight>();
    let is_identifying = |insight: Res<Insight>| insight.identifying.is_some();
    app.add_systems(
        Update,
        (
            count_population,
            watch_for_settling,
            start_identifying.run_if(on_action(Action::Identify).and_then(not(is_identifying))),
            report_identity,
            stay_awake.run_if(is_identifying),
        )
            .chain()
            .run_if(in_state(Scene::Life))
            .in_set(Frame::Derive),
    );
}

const PLOTTED_POINTS: usize = 400;
const SETTLING_CHECK_INTERVAL: Duration = Duration::from_millis(700);
/// In words stepped: about ten milliseconds for the check that runs by itself, and a second for Identify.
const SETTLING_BUDGET: u64 = 8_000_000;
const IDENTIFY_BUDGET: u64 = 1_000_000_000;

#[derive(Resource, Default)]
pub struct Insight {
    /// Generation and population, once a frame.
    populations: VecDeque<(u64, u64)>,
    revision: Option<u64>,
    settled: Option<Behaviour>,
    checking: Option<Task<Behaviour>>,
    /// The time and the generation of the last check.
    checked: (Duration, u64),
    identifying: Option<Task<String>>,
}

impl Insight {
    pub fn populations(&self) -> &VecDeque<(u64, u64)> {
        &self.populations
    }

    pub fn population(&self) -> u64 {
        self.populations.back().map_or(0, |&(_, population)| population)
    }

    pub fn settled(&self) -> Option<Behaviour> {
        self.settled
    }

    pub fn is_identifying(&self) -> bool {
        self.identifying.is_some()
    }
}

fn count_population(mut insight: ResMut<Insight>, sandbox: Res<Sandbox>) {
    let generation = sandbox.universe().generation;
    if insight.revision.replace(sandbox.revision()) != Some(sandbox.revision()) {
        let first = *sandbox.history().range().start();
        insight.populations.retain(|&(counted, _)| (first..generation).contains(&counted));
        (insight.settled, insight.checking, insight.checked.1) = (None, None, generation);
    }
    if insight.populations.back().is_none_or(|&(counted, _)| counted != generation) {
        if insight.populations.len() == PLOTTED_POINTS {
            insight.populations.pop_front();
        }
        insight.populations.push_back((generation, sandbox.board().population()));
    }
}

fn watch_for_settling(mut insight: ResMut<Insight>, sandbox: Res<Sandbox>, time: Res<Time<Real>>) {
    if let Some(behaviour) = insight.checking.as_mut().and_then(check_ready) {
        (insight.settled, insight.checking) = (Some(behaviour).filter(|behaviour| behaviour.has_settled()), None);
    }
    let (last_time, last_generation) = insight.checked;
    let is_due =
        time.elapsed() >= last_time + SETTLING_CHECK_INTERVAL && sandbox.universe().generation != last_generation;
    // A steady population is only a sign, so it is checked again as the run goes on.
    if is_due && insight.checking.is_none() && insight.settled.is_none_or(|settled| settled == Behaviour::Scattering) {
        let universe = sandbox.universe().clone();
        insight.checked = (time.elapsed(), universe.generation);
        insight.checking = Some(AsyncComputeTaskPool::get().spawn(async move { identify(universe, SETTLING_BUDGET) }));
    }
}

fn report_identity(mut insight: ResMut<Insight>, mut notices: MessageWriter<Notice>) {
    if let Some(answer) = insight.identifying.as_mut().and_then(check_ready) {
        insight.identifying = None;
        notices.write(Notice::news(answer));
    }
}

fn start_identifying(mut insight: ResMut<Insight>, sandbox: Res<Sandbox>, hand: Res<Hand>) {
    let (universe, selection) = (sandbox.universe().clone(), hand.selection());
    insight.identifying = Some(AsyncComputeTaskPool::get().spawn(async move {
        let Some(area) = selection else { return format!("The board: {}.", identify(universe, IDENTIFY_BUDGET)) };
        match Board::with_shape(Surface::Plane, &universe.board.shape_in(area)) {
            Ok(board) => format!(
                "The selection, on its own: {}.",
                identify(Universe::new(board, universe.rule), IDENTIFY_BUDGET)
            ),
            Err(limit) => crate::text::sentence(limit),
        }
    }));
}
