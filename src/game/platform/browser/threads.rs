//! Runs background work for a moment each time it is checked on. Threads would need special headers from the host.

use std::{cell::Cell, pin::Pin, sync::Arc, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    prelude::*,
    tasks::futures::check_ready,
};
use wasm_bindgen::prelude::*;

use super::page;
use crate::game::platform::writer::WriteQueue;

pub fn plugin(app: &mut App) {
    app.add_systems(First, begin_frame);
}

/// A task's turn is this share of the last frame, so that slow drawing does not starve it.
const TURN_SHARE: f32 = 0.25;
const SHORTEST_TURN: Duration = Duration::from_millis(4);
const LONGEST_TURN: Duration = Duration::from_millis(15);
/// Once tasks have had this much of a frame, the rest wait for the next.
const FRAME_BUDGET: Duration = Duration::from_millis(30);

thread_local! {
    static TURN: Cell<Duration> = const { Cell::new(SHORTEST_TURN) };
    static SPENT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

pub struct Task<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

pub type Worker<T> = Task<T>;

impl<T> Task<T> {
    pub fn spawn(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(work)))
    }

    /// Runs the work for one turn, and returns its output if it has finished. Call this in every frame.
    pub fn check(&mut self) -> Option<T> {
        let (start, turn) = (Instant::now(), TURN.get().min(FRAME_BUDGET.saturating_sub(SPENT.get())));
        let mut output = None;
        while output.is_none() && start.elapsed() < turn {
            output = check_ready(self.0.get());
        }
        SPENT.set(SPENT.get() + start.elapsed());
        output
    }

    /// Does nothing, because a page that is closing cannot wait.
    pub fn wait(&mut self) {}
}

fn begin_frame(time: Res<Time<Real>>, mut longest: Local<Duration>) {
    TURN.set(time.delta().mul_f32(TURN_SHARE).clamp(SHORTEST_TURN, LONGEST_TURN));
    let spent = SPENT.take();
    if spent > *longest {
        *longest = spent;
        debug!("work has held a frame for {} ms", spent.as_millis());
    }
}

/// Runs the store's writes when the page asks: every second, and as it is hidden or closed.
pub struct BackgroundWriter;

impl BackgroundWriter {
    pub fn start(writes: Arc<WriteQueue>) -> Self {
        let save = Closure::<dyn Fn(bool) -> bool>::new(move |is_leaving| {
            if is_leaving || writes.has_waiting() {
                writes.write_all();
            }
            !writes.has_failed()
        });
        page::keep_saving(save.into_js_value());
        Self
    }
}
