//! Work off the frame, on other threads.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::tasks::{AsyncComputeTaskPool, futures::check_ready};
use futures_lite::future::block_on;

use crate::game::platform::writer::WriteQueue;

/// Brief work on a shared pool of threads. Dropping it stops the work when that next yields.
pub struct Task<T>(bevy::tasks::Task<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(work))
    }

    /// Returns the output if the work has finished. Call this in every frame until it does.
    pub fn check(&mut self) -> Option<T> {
        check_ready(&mut self.0)
    }
}

/// Long work, on a thread of its own so that it never waits for other work.
pub struct Worker<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Worker<T> {
    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Some(thread::spawn(move || block_on(work))))
    }

    /// Returns the output if the work has finished, or the default if it panicked. The panic is reported already.
    pub fn check(&mut self) -> Option<T>
    where
        T: Default,
    {
        Some(self.0.take_if(|thread| thread.is_finished())?.join().unwrap_or_default())
    }

    pub fn wait(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

/// Runs the store's writes on a thread. Dropping it finishes them, so no way of ending the game skips them.
pub struct BackgroundWriter {
    writes: Arc<WriteQueue>,
    worker: Worker<()>,
}

impl BackgroundWriter {
    pub fn start(writes: Arc<WriteQueue>) -> Self {
        let shared = writes.clone();
        Self { writes, worker: Worker::spawn(async move { shared.work_until_closed() }) }
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        self.writes.close();
        self.worker.wait();
    }
}
