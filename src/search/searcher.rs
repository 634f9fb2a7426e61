//! Runs a search on every core, a slice at a time.
//!
//! Each core takes the next soup as it comes free. Outcomes are added to the findings strictly in the soups' order, so
//! the findings are always those of the first so many soups, however many cores there are.

use std::{
    collections::BTreeMap,
    pin::Pin,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    task::{Context, Waker},
};

use futures_lite::future::yield_now;
use rayon::prelude::*;

use super::{
    Findings, Recipe,
    outcome::{Outcome, run_soup},
};
use crate::{census::AshCounter, lock::locked};

type Worker = Pin<Box<dyn Future<Output = ()> + Send>>;

pub struct Searcher {
    findings: Findings,
    last_soup: u64,
    queue: Arc<Queue>,
    workers: Vec<Worker>,
}

struct Queue {
    soups_started: AtomicU64,
    /// Outcomes by the number of their soup, until those before them are in.
    finished: Mutex<BTreeMap<u64, Outcome>>,
}

impl Searcher {
    /// Goes on from the findings, until they hold `last_soup` soups.
    pub fn new(findings: Findings, last_soup: u64) -> Self {
        let queue = Arc::new(Queue { soups_started: findings.soups().into(), finished: Mutex::default() });
        let worker = |_| Box::pin(work(findings.recipe(), queue.clone(), last_soup)) as Worker;
        Self { workers: (0..rayon::current_num_threads()).map(worker).collect(), findings, last_soup, queue }
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn is_done(&self) -> bool {
        self.findings.soups() >= self.last_soup || self.findings.reason_to_stop().is_some()
    }

    /// Works for roughly this many milliseconds. It counts work, and reads no clock.
    pub fn advance(&mut self, milliseconds: u32) {
        const YIELDS_A_MILLISECOND: u32 = 200;
        let is_over = AtomicBool::new(false);
        let run = |mut worker: Worker| {
            for _ in (0..milliseconds * YIELDS_A_MILLISECOND).take_while(|_| !is_over.load(Relaxed)) {
                if worker.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
                    return None;
                }
            }
            // The first to finish stops the others, so that no core waits.
            is_over.store(true, Relaxed);
            Some(worker)
        };
        self.workers = std::mem::take(&mut self.workers).into_par_iter().with_max_len(1).filter_map(run).collect();
        let mut finished = locked(&self.queue.finished);
        while !self.is_done()
            && let Some(outcome) = finished.remove(&(self.findings.soups() + 1))
        {
            self.findings.add(outcome);
        }
    }
}

async fn work(recipe: Recipe, queue: Arc<Queue>, last_soup: u64) {
    let mut counter = AshCounter::new(recipe.rule);
    loop {
        let number = queue.soups_started.fetch_add(1, Relaxed) + 1;
        if number > last_soup {
            return;
        }
        let outcome = run_soup(recipe, number, &mut counter).await;
        locked(&queue.finished).insert(number, outcome);
        yield_now().await;
    }
}
