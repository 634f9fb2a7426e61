//! Writes kept files off the frame. Dropping it finishes whatever is waiting, so no way of ending the game skips that.

use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::storage::Key;

/// The first change is written at once, and then at most this often, however steadily more come.
const SHORTEST_REST: Duration = Duration::from_secs(1);
/// After a large file it rests this many times as long as it worked.
const REST_FACTOR: u32 = 3;

/// A chore that failed is tried again with the next ones, and as the game ends.
pub struct TryAgain;

type Chore = Box<dyn Fn() -> Result<(), TryAgain> + Send>;

pub struct Writer {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(Key, Chore)>,
    failed: Vec<(Key, Chore)>,
    under_way: Option<Key>,
    is_closing: bool,
}

impl Writer {
    pub fn start() -> Self {
        let shared = Arc::new(Shared::default());
        let for_thread = shared.clone();
        Self { shared, thread: Some(thread::spawn(move || for_thread.work())) }
    }

    /// It takes the place of any chore that is still waiting for the same file.
    pub fn add(&self, key: Key, chore: impl Fn() -> Result<(), TryAgain> + Send + 'static) {
        let mut queue = self.shared.queue();
        queue.failed.retain(|(other, _)| *other != key);
        match queue.waiting.iter_mut().find(|(other, _)| *other == key) {
            Some((_, waiting)) => *waiting = Box::new(chore),
            None => queue.waiting.push_back((key, Box::new(chore))),
        }
        self.shared.changed.notify_all();
    }

    /// Drops a file's chore, if that has not begun.
    pub fn forget(&self, key: &Key) {
        let mut queue = self.shared.queue();
        queue.waiting.retain(|(other, _)| other != key);
        queue.failed.retain(|(other, _)| other != key);
    }

    /// Finishes the chores of some files now, so that they can be read.
    pub fn catch_up(&self, is_wanted: impl Fn(&Key) -> bool) {
        let mut queue = self.shared.wait_while(|queue| queue.under_way.as_ref().is_some_and(&is_wanted));
        let (wanted, others): (VecDeque<_>, _) = queue.waiting.drain(..).partition(|(key, _)| is_wanted(key));
        queue.waiting = others;
        drop(queue);
        wanted.into_iter().for_each(|(key, chore)| self.shared.attempt(key, chore));
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.shared.queue().is_closing = true;
        self.shared.changed.notify_all();
        // A panic in that thread has been reported already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Queue) -> bool) -> MutexGuard<'_, Queue> {
        self.changed.wait_while(self.queue(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        loop {
            let mut queue = self.wait_while(|queue| queue.waiting.is_empty() && !queue.is_closing);
            let failed = std::mem::take(&mut queue.failed);
            queue.waiting.extend(failed);
            let (chores, is_last_round, start) = (queue.waiting.len(), queue.is_closing, Instant::now());
            drop(queue);
            (0..chores).for_each(|_| self.do_next());
            if is_last_round {
                return;
            }
            let rest = SHORTEST_REST.max(REST_FACTOR * start.elapsed());
            drop(self.changed.wait_timeout_while(self.queue(), rest, |queue| !queue.is_closing));
        }
    }

    fn do_next(&self) {
        let mut queue = self.queue();
        let Some((key, chore)) = queue.waiting.pop_front() else { return };
        queue.under_way = Some(key.clone());
        drop(queue);
        self.attempt(key, chore);
        self.queue().under_way = None;
        self.changed.notify_all();
    }

    fn attempt(&self, key: Key, chore: Chore) {
        if chore().is_err() {
            let mut queue = self.queue();
            // A newer one may have come meanwhile.
            if queue.waiting.iter().all(|(other, _)| *other != key) {
                queue.failed.push((key, chore));
            }
        }
    }
}
