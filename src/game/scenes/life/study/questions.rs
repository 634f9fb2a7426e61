//! Answers each question about the board in a job, and records the answer.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    camera::Lens,
    findings::{Findings, Question, Subject},
};
use crate::{
    census::{Census, CensusError, Label, in_one_piece},
    game::{
        platform::{
            jobs::{Job, Paused, Slice, Work},
            notice::{Notice, Report},
        },
        scenes::life::{LIFE, insight::Insight, running::GoAhead, sandbox::Sandbox},
        shell::editing::hand::Hand,
    },
    life::{Board, Identifier, Identity, Surface, Universe},
};

pub fn plugin(app: &mut App) {
    app.add_observer(ask.run_if(in_state(LIFE))).add_observer(note_identity).add_observer(note_census);
}

/// In words stepped: a few seconds.
const BUDGET: u64 = 3_000_000_000;
/// A larger pattern is given no name or code.
const MOST_CELLS_LABELLED: u128 = 10_000;
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Event)]
struct Identified(Question, Subject, Answer);

#[derive(Event)]
struct Counted(Question, Subject, Result<Census, CensusError>);

struct Answer {
    identity: Identity,
    label: Label,
    populations: Vec<u128>,
}

struct Search {
    start: Universe,
    identifier: Identifier,
    found: Option<Identity>,
}

impl Work for Search {
    type Output = Option<Answer>;

    fn advance(&mut self) -> Slice {
        self.found = self.identifier.advance();
        if self.found.is_some() { Slice::Last } else { Slice::More(self.identifier.progress()) }
    }

    fn finish(self) -> Self::Output {
        let (identity, Universe { board, rule, .. }) = (self.found?, self.start);
        let shape = (board.population() <= MOST_CELLS_LABELLED).then(|| in_one_piece(&board)).flatten();
        let behaviour = (identity.after == 0).then_some(identity.behaviour);
        let label = shape.map(|shape| Label::of(&shape, board.surface(), rule, behaviour)).unwrap_or_default();
        Some(Answer { identity, label, populations: self.identifier.into_populations() })
    }
}

fn ask(
    question: On<Question>,
    mut commands: Commands,
    asked: Query<(Entity, &Question)>,
    sandbox: Res<Sandbox>,
    hand: Res<Hand>,
) {
    let (question, whole) = (*question, sandbox.universe());
    asked.iter().filter(|&(_, &earlier)| earlier == question).for_each(|(job, _)| commands.entity(job).despawn());
    let selection =
        matches!(question, Question::Identify | Question::Census).then(|| hand.selected(&*sandbox)).flatten();
    let subject = Subject {
        is_selection: selection.is_some(),
        generation: whole.generation,
        changes: sandbox.changes(),
        board_id: sandbox.board_id(),
    };
    let alone = |cells: Result<_, _>| Board::with_shape(Surface::Plane, &cells?);
    let Some(board) = commands.report(selection.map_or_else(|| Ok(whole.board.clone()), alone)) else { return };
    let universe = Universe::new(board, whole.rule);
    // The answer to these two is about places on the board as it is now.
    if matches!(question, Question::Settle | Question::Census) {
        commands.trigger(GoAhead(0));
    }
    let job = if matches!(question, Question::Identify | Question::Settle) {
        let search = Search { start: universe.clone(), identifier: Identifier::new(universe, BUDGET), found: None };
        Job::start("Looking ahead", search, move |found, commands| {
            found.into_iter().for_each(|answer| commands.trigger(Identified(question, subject, answer)));
        })
    } else {
        Job::start("Counting", Paused::new(async move { Census::take(&universe).await }), move |census, commands| {
            census.into_iter().for_each(|census| commands.trigger(Counted(question, subject, census)));
        })
    };
    commands.spawn((question, job.quiet_for(PATIENCE), DespawnOnExit(LIFE)));
}

fn note_identity(
    found: On<Identified>,
    mut commands: Commands,
    mut findings: ResMut<Findings>,
    mut insight: ResMut<Insight>,
    sandbox: Res<Sandbox>,
) {
    let &Identified(question, subject, Answer { identity, ref label, ref populations }) = &*found;
    debug!("identified: {identity}");
    findings.identity = Some((subject, identity, label.clone()));
    if question == Question::Settle && subject.is_current(&sandbox) {
        match identity.after {
            _ if !identity.behaviour.has_settled() => {
                commands.trigger(Notice::news(format!("It does not settle: {identity}.")))
            }
            0 => commands.trigger(Notice::news("It has settled already.")),
            after => {
                insight.foresee(subject.generation, populations);
                findings.awaited = Some(Subject { generation: subject.generation.saturating_add(after), ..subject });
                commands.trigger(GoAhead(after));
            }
        }
    }
}

fn note_census(
    mut counted: On<Counted>,
    mut commands: Commands,
    mut findings: ResMut<Findings>,
    mut lens: Lens,
    sandbox: Res<Sandbox>,
) {
    let Counted(question, subject, census) = &mut *counted;
    if subject.board_id != sandbox.board_id() {
        return;
    }
    let Some(census) = commands.report(std::mem::replace(census, Err(CensusError::TooManyCells))) else { return };
    debug!("counted {} kinds", census.kinds.len());
    match (question, census.bounds_without_spaceships()) {
        (Question::FitDebris, Some(bounds)) => lens.show(bounds.grown((bounds.width.max(bounds.height) / 20).max(4))),
        (Question::FitDebris, None) => {}
        _ => (findings.census, findings.visited) = (Some((*subject, census)), None),
    }
}
