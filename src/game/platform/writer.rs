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

type Chore = Box<dyn FnOnce() + Send>;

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
    pub fn add(&self, key: Key, chore: impl FnOnce() + Send + 'static) {
        let mut queue = self.shared.queue();
        match queue.waiting.iter_mut().find(|(other, _)| *other == key) {
            Some((_, waiting)) => *waiting = Box::new(chore),
            None => queue.waiting.push_back((key, Box::new(chore))),
        }
        self.shared.changed.notify_all();
    }

    /// Finishes the chores of some files now, so that they can be read.
    pub fn catch_up(&self, is_wanted: impl Fn(&Key) -> bool) {
        let mut queue = self.shared.wait_while(|queue| queue.under_way.as_ref().is_some_and(&is_wanted));
        let (wanted, others): (VecDeque<_>, _) = queue.waiting.drain(..).partition(|(key, _)| is_wanted(key));
        queue.waiting = others;
        drop(queue);
        wanted.into_iter().for_each(|(_, chore)| chore());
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
            let chores = self.wait_while(|queue| queue.waiting.is_empty() && !queue.is_closing).waiting.len();
            if chores == 0 {
                return;
            }
            let start = Instant::now();
            (0..chores).for_each(|_| self.do_next());
            let rest = SHORTEST_REST.max(REST_FACTOR * start.elapsed());
            drop(self.changed.wait_timeout_while(self.queue(), rest, |queue| !queue.is_closing));
        }
    }

    fn do_next(&self) {
        let mut queue = self.queue();
        let Some((key, chore)) = queue.waiting.pop_front() else { return };
        queue.under_way = Some(key);
        drop(queue);
        chore();
        self.queue().under_way = None;
        self.changed.notify_all();
    }
}
