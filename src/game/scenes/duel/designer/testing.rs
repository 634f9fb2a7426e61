//! Runs a design's test off the frame, on every core, and notes what comes of it. It goes on in any scene.

use std::sync::{
    Arc, Mutex, Weak,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use bevy::prelude::*;

use super::{passed::PassedChallenges, workbench::Workbench};
use crate::{
    duel::{AnyAi, Strategy},
    game::{
        platform::system::threads::Worker,
        scenes::duel::designs::Version,
        shell::{action::Shortcut, editing::drafts::DraftId, prelude::*},
    },
    lock::locked,
    workshop::{Bout, Challenge, MATCHES, Report, Score, Test},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Opponents(vec![AnyAi::BuiltIn(Strategy::Classic)])).add_observer(start).add_observer(stop);
    app.add_systems(Update, collect.before(Frame::Receive));
    app.stay_awake_while(|run: Option<Res<TestRun>>| run.is_some_and(|run| run.is_running()));
}

pub static TEST: Action = Action::new("Test", &[Shortcut::Character("T")], |world| world.trigger(StartTest));

#[derive(Event)]
pub struct StartTest;

#[derive(Event)]
pub struct StopTest;

/// Whom the next test plays. There is always at least one.
#[derive(Resource, Deref)]
pub struct Opponents(Vec<AnyAi>);

/// The latest test, which may be over.
#[derive(Resource)]
pub struct TestRun {
    pub test: Arc<Test>,
    pub draft: DraftId,
    pub report: Report,
    /// What the version before it scored against the same opponents.
    pub last_score: Option<Score>,
    /// The workers stop once this has been dropped.
    progress: Option<Arc<Progress>>,
    workers: Vec<Worker<()>>,
}

#[derive(Default)]
struct Progress {
    matches_begun: AtomicU32,
    finished: Mutex<Vec<Bout>>,
}

impl Opponents {
    pub fn first(&self) -> AnyAi {
        self.0[0].clone()
    }

    pub fn choose_only(&mut self, ai: AnyAi) {
        self.0 = vec![ai];
    }

    /// Adds an opponent, or takes one out that is not the last.
    pub fn switch(&mut self, ai: AnyAi) {
        if !self.contains(&ai) {
            self.0.push(ai);
        } else if self.len() > 1 {
            self.0.retain(|other| *other != ai);
        }
    }
}

impl TestRun {
    pub fn is_running(&self) -> bool {
        self.progress.is_some()
    }

    /// Whether it tested the design on the bench as that is now.
    pub fn is_of(&self, bench: &Workbench) -> bool {
        self.draft == bench.draft() && self.test.design.plays_like(bench.design())
    }
}

fn names(opponents: &[AnyAi]) -> Vec<String> {
    opponents.iter().map(AnyAi::display_name).collect()
}

fn start(_: On<StartTest>, mut commands: Commands, bench: Res<Workbench>, opponents: Res<Opponents>) {
    let test = Arc::new(Test::new(bench.design().clone(), opponents.to_vec()));
    let progress = Arc::<Progress>::default();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let workers = (0..cores).map(|_| Worker::spawn(work(test.clone(), Arc::downgrade(&progress)))).collect();
    let (draft, last_score) = (bench.draft(), bench.last_score(&names(&opponents)));
    commands.insert_resource(TestRun { test, draft, report: default(), last_score, progress: Some(progress), workers });
}

async fn work(test: Arc<Test>, progress: Weak<Progress>) {
    while let Some(index @ ..MATCHES) = progress.upgrade().map(|it| it.matches_begun.fetch_add(1, Relaxed)) {
        let bout = test.play(index).await;
        progress.upgrade().into_iter().for_each(|progress| locked(&progress.finished).push(bout.clone()));
    }
}

fn stop(_: On<StopTest>, mut run: If<ResMut<TestRun>>) {
    (run.progress, run.workers) = (None, Vec::new());
}

fn collect(
    mut commands: Commands,
    mut run: If<ResMut<TestRun>>,
    mut bench: ResMut<Workbench>,
    mut passed: ResMut<PassedChallenges>,
) {
    // In a browser each check is one turn of work. The user is waiting, so this takes all that a frame allows.
    const TURNS: usize = 8;
    let Some(progress) = run.progress.clone() else { return };
    run.workers.retain_mut(|worker| (0..TURNS).find_map(|_| worker.check()).is_none());
    run.report.bouts.append(&mut locked(&progress.finished));
    if !run.workers.is_empty() {
        return;
    }
    run.progress = None;
    let (TestRun { test, report, draft, .. }, score) = (&**run, run.report.score());
    debug!("the test won {} of {}", score.wins, score.matches);
    let version = Version { design: (*test.design).clone(), test: Some((names(&test.opponents), score)) };
    bench.add_version(*draft, version);
    if let Some(challenge) = Challenge::tried_by(test).filter(|it| it.is_passed_by(&test.design, report))
        && passed.insert(challenge.id.to_owned())
    {
        commands.trigger(Notice::news(format!("Challenge passed: {}.", challenge.title)));
    }
}
