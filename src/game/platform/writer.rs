//! Writes kept files off the frame.

#[cfg(not(target_family = "wasm"))]
use std::time::{Duration, Instant};
use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use super::{locked, storage::Key, system::threads::BackgroundWriter};

/// Marks a write as failed. It is tried again in the next round, and as the game ends.
pub struct WriteFailed;

type PendingWrite = Box<dyn Fn() -> Result<(), WriteFailed> + Send>;

pub struct Writer {
    writes: Arc<WriteQueue>,
    _background: BackgroundWriter,
}

#[derive(Default)]
pub struct WriteQueue {
    state: Mutex<QueueState>,
    changed: Condvar,
}

#[derive(Default)]
struct QueueState {
    waiting: VecDeque<(Key, PendingWrite)>,
    failed: Vec<(Key, PendingWrite)>,
    under_way: Option<Key>,
    #[cfg(not(target_family = "wasm"))]
    is_closing: bool,
}

impl QueueState {
    fn retry(&mut self) {
        self.waiting.extend(self.failed.drain(..));
    }
}

impl Writer {
    pub fn start() -> Self {
        let writes = Arc::new(WriteQueue::default());
        Self { _background: BackgroundWriter::start(writes.clone()), writes }
    }

    /// Queues a write, which replaces any that is still waiting for the same file.
    pub fn add(&self, key: Key, write: impl Fn() -> Result<(), WriteFailed> + Send + 'static) {
        let mut queue = locked(&self.writes.state);
        queue.failed.retain(|(other, _)| *other != key);
        match queue.waiting.iter_mut().find(|(other, _)| *other == key) {
            Some((_, waiting)) => *waiting = Box::new(write),
            None => queue.waiting.push_back((key, Box::new(write))),
        }
        self.writes.changed.notify_all();
    }

    /// Drops the write to a file, unless it has begun.
    pub fn forget(&self, key: &Key) {
        let mut queue = locked(&self.writes.state);
        queue.waiting.retain(|(other, _)| other != key);
        queue.failed.retain(|(other, _)| other != key);
    }

    /// Whether a write to the file is waiting or under way.
    pub fn is_pending(&self, key: &Key) -> bool {
        let queue = locked(&self.writes.state);
        queue.under_way.as_ref() == Some(key) || queue.waiting.iter().any(|(other, _)| other == key)
    }

    /// Puts the failed writes back in the queue.
    pub fn retry(&self) {
        locked(&self.writes.state).retry();
    }

    /// Finishes the writes to some files now, so that those files can be read.
    pub fn catch_up(&self, is_wanted: impl Fn(&Key) -> bool) {
        let mut queue = self.writes.wait_while(|queue| queue.under_way.as_ref().is_some_and(&is_wanted));
        let (wanted, others): (VecDeque<_>, _) = queue.waiting.drain(..).partition(|(key, _)| is_wanted(key));
        queue.waiting = others;
        drop(queue);
        wanted.into_iter().for_each(|(key, write)| self.writes.attempt(key, write));
    }
}

impl WriteQueue {
    fn wait_while(&self, condition: impl FnMut(&mut QueueState) -> bool) -> MutexGuard<'_, QueueState> {
        self.changed.wait_while(locked(&self.state), condition).unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(target_family = "wasm")]
    pub fn has_waiting(&self) -> bool {
        !locked(&self.state).waiting.is_empty()
    }

    #[cfg(target_family = "wasm")]
    pub fn has_failed(&self) -> bool {
        !locked(&self.state).failed.is_empty()
    }

    /// Runs the writes that are waiting now, and retries those that have failed.
    pub fn write_all(&self) {
        let mut queue = locked(&self.state);
        queue.retry();
        let count = queue.waiting.len();
        drop(queue);
        (0..count).for_each(|_| self.write_next());
    }

    fn write_next(&self) {
        let mut queue = locked(&self.state);
        let Some((key, write)) = queue.waiting.pop_front() else { return };
        queue.under_way = Some(key.clone());
        drop(queue);
        self.attempt(key, write);
        locked(&self.state).under_way = None;
        self.changed.notify_all();
    }

    fn attempt(&self, key: Key, write: PendingWrite) {
        if write().is_err() {
            let mut queue = locked(&self.state);
            // Keep the failed write only if no newer one for the same file has been queued meanwhile.
            if queue.waiting.iter().all(|(other, _)| *other != key) {
                queue.failed.push((key, write));
            }
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl WriteQueue {
    /// The least time between two rounds of writing. The first change after a quiet spell is written at once.
    const SHORTEST_REST: Duration = Duration::from_secs(1);
    /// After a slow round, the writer rests this many times as long as the round took.
    const REST_FACTOR: u32 = 3;

    /// Runs rounds of writes until the queue is closed. It blocks, so it needs a thread of its own.
    pub fn work_until_closed(&self) {
        loop {
            let is_last_round = self.wait_while(|queue| queue.waiting.is_empty() && !queue.is_closing).is_closing;
            let start = Instant::now();
            self.write_all();
            if is_last_round {
                return;
            }
            let rest = Self::SHORTEST_REST.max(Self::REST_FACTOR * start.elapsed());
            drop(self.changed.wait_timeout_while(locked(&self.state), rest, |queue| !queue.is_closing));
        }
    }

    pub fn close(&self) {
        locked(&self.state).is_closing = true;
        self.changed.notify_all();
    }
}
