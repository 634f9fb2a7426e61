//! Work off the frame, on other threads.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::tasks::{AsyncComputeTaskPool, futures::check_ready};
use futures_lite::future::block_on;

use crate::game::platform::writer::Chores;

/// Brief work, which shares a pool. Dropping it stops the work at its next pause.
pub struct Task<T>(bevy::tasks::Task<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(AsyncComputeTaskPool::get().spawn(work))
    }

    /// Ask in every frame, until it gives the output.
    pub fn check(&mut self) -> Option<T> {
        check_ready(&mut self.0)
    }
}

/// Long work, with a thread of its own so that it waits for no other.
pub struct Worker<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Worker<T> {
    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Some(thread::spawn(move || block_on(work))))
    }

    /// Gives the default if the work panicked, which has been reported already.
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

/// Does the store's chores. Dropping it finishes them, so no way of ending the game skips that.
pub struct Scribe {
    chores: Arc<Chores>,
    worker: Worker<()>,
}

impl Scribe {
    pub fn start(chores: Arc<Chores>) -> Self {
        let shared = chores.clone();
        Self { chores, worker: Worker::spawn(async move { shared.work_until_closed() }) }
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.chores.close();
        self.worker.wait();
    }
}
