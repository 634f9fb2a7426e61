//! Long work, done in slices off the frame.

use std::{
    pin::Pin,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*, tasks::futures::check_ready};
use futures_lite::future::yield_now;

use super::system::threads::Worker;

/// How long work that saves something may go on once the game is ending.
const EXIT_GRACE_PERIOD: Duration = Duration::from_secs(2);

pub trait Work: Send + 'static {
    type Output: Send + 'static;

    /// Does a moment's work.
    fn advance(&mut self) -> Slice;

    /// Returns the result. It is called after the last slice, or sooner if the game is ending.
    fn finish(self) -> Self::Output;
}

pub enum Slice {
    /// There is more to do. The number is the share that is done, from 0 to 1.
    More(f32),
    Last,
}

/// Work that is all one slice.
pub struct OneSlice<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    output: Option<T>,
}

impl<T> OneSlice<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { work: Some(Box::new(work)), output: None }
    }
}

impl<T: Send + 'static> Work for OneSlice<T> {
    type Output = T;

    fn advance(&mut self) -> Slice {
        self.output = self.work.take().map(|work| work());
        Slice::Last
    }

    fn finish(self) -> T {
        self.output.expect("work is advanced before it is finished")
    }
}

/// A future as work: each slice runs until the future next yields. It reports no progress.
pub struct AsyncWork<T> {
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    output: Option<T>,
}

impl<T> AsyncWork<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self { work: Box::pin(work), output: None }
    }
}

impl<T: Send + 'static> Work for AsyncWork<T> {
    type Output = Option<T>;

    fn advance(&mut self) -> Slice {
        let Some(output) = check_ready(&mut self.work) else {
            return Slice::More(0.0);
        };
        self.output = Some(output);
        Slice::Last
    }

    fn finish(self) -> Option<T> {
        self.output
    }
}

type Delivery = Box<dyn FnOnce(&mut Commands) + Send>;

/// Work that is under way. Despawning it stops the work, unless the work saves something.
#[derive(Component)]
pub struct Job {
    label: String,
    saves: bool,
    shows_from: Instant,
    state: Arc<SharedState>,
    worker: Worker<Option<Delivery>>,
}

#[derive(Default)]
struct SharedState {
    per_mille: AtomicU32,
    is_cancelled: AtomicBool,
    deadline: OnceLock<Instant>,
}

impl Job {
    /// Starts the work. `deliver` is called with its output in a later frame.
    pub fn start<W: Work>(
        label: impl Into<String>,
        work: W,
        deliver: impl FnOnce(W::Output, &mut Commands) + Send + 'static,
    ) -> Self {
        let state = Arc::new(SharedState::default());
        let shared = state.clone();
        let worker = Worker::spawn(async move {
            let output = shared.carry_out(work).await?;
            Some(Box::new(move |commands: &mut Commands| deliver(output, commands)) as Delivery)
        });
        Self { label: label.into(), saves: false, shows_from: Instant::now(), state, worker }
    }

    /// Makes the game wait briefly for this job as it ends. The job then finishes with what it has done so far.
    pub fn that_saves(mut self) -> Self {
        self.saves = true;
        self
    }

    /// Hides the job's progress bar at first, for work that is usually over at once.
    pub fn quiet_for(mut self, time: Duration) -> Self {
        self.shows_from += time;
        self
    }

    pub fn is_worth_showing(&self) -> bool {
        !self.is_cancelled() && Instant::now() >= self.shows_from
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// Returns the share that is done, from 0 to 1, or `None` if the work reports none.
    pub fn progress(&self) -> Option<f32> {
        Some(self.state.per_mille.load(Ordering::Relaxed) as f32 / 1000.0).filter(|&share| share > 0.0)
    }

    /// Whether ending the game now could cut short what it saves.
    pub fn would_be_cut_short(&self) -> bool {
        self.saves && self.progress().is_some() && !self.is_cancelled()
    }

    pub fn cancel(&self) {
        self.state.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.saves {
            self.state.deadline.get_or_init(|| Instant::now() + EXIT_GRACE_PERIOD);
            self.worker.wait();
        } else {
            self.cancel();
        }
    }
}

impl SharedState {
    async fn carry_out<W: Work>(&self, mut work: W) -> Option<W::Output> {
        loop {
            let slice = work.advance();
            let is_late = self.deadline.get().is_some_and(|&deadline| Instant::now() > deadline);
            match slice {
                _ if self.is_cancelled.load(Ordering::Relaxed) => return None,
                Slice::More(share) if !is_late => {
                    self.per_mille.store((share * 1000.0).ceil() as u32, Ordering::Relaxed)
                }
                _ => return Some(work.finish()),
            }
            yield_now().await;
        }
    }
}

pub fn collect_results(mut commands: Commands, jobs: Query<(Entity, &mut Job)>) {
    for (entity, mut job) in jobs {
        let Some(delivery) = job.worker.check() else { continue };
        // An earlier result of this frame may call the job off, and its own result is then out of date.
        commands.queue(move |world: &mut World| {
            if let (Ok(()), Some(deliver)) = (world.try_despawn(entity), delivery) {
                deliver(&mut world.commands());
                world.flush();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Resource, Default)]
    struct Deliveries(u32);

    #[test]
    fn a_job_that_another_calls_off_delivers_nothing_though_both_finish_in_one_frame() {
        let mut world = World::new();
        world.init_resource::<Deliveries>();
        let jobs = [world.spawn_empty().id(), world.spawn_empty().id()];
        for (job, other) in [(jobs[0], jobs[1]), (jobs[1], jobs[0])] {
            world.entity_mut(job).insert(Job::start("", OneSlice::new(|| ()), move |(), commands| {
                commands.entity(other).try_despawn();
                commands.queue(|world: &mut World| world.resource_mut::<Deliveries>().0 += 1);
            }));
        }
        // Give both threads time to finish, so that one pass finds both results.
        std::thread::sleep(Duration::from_millis(100));
        while world.query::<&Job>().iter(&world).next().is_some() {
            world.run_system_cached(collect_results).unwrap();
        }
        assert_eq!(world.resource::<Deliveries>().0, 1);
    }
}
