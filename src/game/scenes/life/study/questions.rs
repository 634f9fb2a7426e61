//! Answers each question about the board in a job, and records the answer.

use bevy::prelude::*;

use super::{
    camera::StudyCamera,
    results::{PROGRESS_DELAY, Question, StudyResults, Subject},
};
use crate::{
    census::{Census, CensusError, Label, in_one_piece},
    game::{
        platform::jobs::{AsyncWork, Slice, Work},
        scenes::life::{LIFE, running::GoAhead, sandbox::Sandbox, statistics::BoardStatistics},
        shell::prelude::*,
    },
    life::{Identifier, Identity, Universe},
};

pub fn plugin(app: &mut App) {
    app.add_observer(ask.run_if(in_state(LIFE)));
}

/// The most words that are stepped to identify a pattern, which takes a few seconds.
const LOOK_AHEAD_BUDGET: u64 = 3_000_000_000;
/// A pattern with more cells than this is given no name or apgcode.
const MOST_CELLS_LABELLED: u128 = 10_000;

struct Identification {
    identity: Identity,
    label: Label,
    populations: Vec<u128>,
}

struct IdentifyWork {
    start: Universe,
    identifier: Identifier,
    found: Option<Identity>,
}

impl Work for IdentifyWork {
    type Output = Option<Identification>;

    fn advance(&mut self) -> Slice {
        self.found = self.identifier.advance();
        if self.found.is_some() { Slice::Last } else { Slice::More(self.identifier.progress()) }
    }

    fn finish(self) -> Self::Output {
        let (identity, rule, board) = (self.found?, self.start.life_like(), self.start.board);
        let shape =
            (rule.is_some() && board.population() <= MOST_CELLS_LABELLED).then(|| in_one_piece(&board)).flatten();
        let behaviour = (identity.after == 0).then_some(identity.behaviour);
        let label = shape
            .zip(rule)
            .map(|(shape, rule)| Label::of(&shape, board.surface(), rule, behaviour))
            .unwrap_or_default();
        Some(Identification { identity, label, populations: self.identifier.into_populations() })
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
    let subject = Subject { is_selection: selection.is_some(), ..Subject::board_of(&sandbox) };
    let universe = selection.map_or_else(|| Ok(whole.clone()), |cells| whole.alone(&cells?));
    let Some(universe) = commands.report(universe) else { return };
    // A trail never repeats, so the question is about the live cells. The count restarts, to be clear of its limit.
    let universe = Universe { generation: whole.generation % whole.rule.phases(), ..universe.unmarked().into_owned() };
    // Stop the run, because these two answers hold only for the generation on show.
    if matches!(question, Question::Settle | Question::Census) {
        commands.trigger(GoAhead(0));
    }
    let job = if matches!(question, Question::Identify | Question::Settle) {
        let identifier = Identifier::new(universe.clone(), LOOK_AHEAD_BUDGET);
        Job::start(
            "Looking ahead",
            IdentifyWork { start: universe, identifier, found: None },
            move |found, commands| {
                found
                    .into_iter()
                    .for_each(|found| commands.run_system_cached_with(note_identity, (question, subject, found)));
            },
        )
    } else {
        Job::start("Counting", AsyncWork::new(async move { Census::take(&universe).await }), move |census, commands| {
            census
                .into_iter()
                .for_each(|census| commands.run_system_cached_with(note_census, (question, subject, census)));
        })
    };
    commands.spawn((question, job.quiet_for(PROGRESS_DELAY), DespawnOnExit(LIFE)));
}

fn note_identity(
    In((question, subject, found)): In<(Question, Subject, Identification)>,
    mut commands: Commands,
    mut results: ResMut<StudyResults>,
    mut statistics: ResMut<BoardStatistics>,
    sandbox: Res<Sandbox>,
) {
    let Identification { identity, label, populations } = found;
    debug!("identified: {identity}");
    results.identity = Some((subject, identity, label));
    if question == Question::Settle && subject.is_current(&sandbox) {
        match identity.after {
            _ if !identity.behaviour.has_settled() => {
                commands.trigger(Notice::news(format!("It does not settle: {identity}.")))
            }
            0 => commands.trigger(Notice::news("It has settled already.")),
            after => {
                statistics.expect_populations(subject.generation, &populations);
                results.awaited = Some(Subject { generation: subject.generation.saturating_add(after), ..subject });
                commands.trigger(GoAhead(after));
            }
        }
    }
}

fn note_census(
    In((question, subject, census)): In<(Question, Subject, Result<Census, CensusError>)>,
    mut commands: Commands,
    mut results: ResMut<StudyResults>,
    mut camera: StudyCamera,
    sandbox: Res<Sandbox>,
) {
    if subject.board_id != sandbox.board_id() {
        return;
    }
    let Some(census) = commands.report(census) else { return };
    debug!("counted {} kinds", census.kinds.len());
    match (question, census.bounds_without_spaceships()) {
        (Question::FitDebris, Some(bounds)) => camera.show(bounds.grown((bounds.width.max(bounds.height) / 20).max(4))),
        (Question::FitDebris, None) => {}
        _ => (results.census, results.visited) = (Some((subject, census)), None),
    }
}
