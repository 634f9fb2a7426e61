//! Runs one soup to its end.
//!
//! The population is sampled as it runs. Once the samples repeat, the ash is counted, which also proves that it has
//! settled. If that proof fails, the soup runs on.

use std::sync::Arc;

use futures_lite::future::yield_now;

use super::{
    Recipe,
    escapers::{Escapers, REVIEW_INTERVAL},
};
use crate::{
    census::{AshCounter, ObjectKind, Unsettled},
    life::{Board, PlaneFull, Surface, Universe, steady_growth},
};

/// The generations between samples. The commonest periods all divide it.
const SAMPLE_INTERVAL: u64 = 12;
/// Samples that repeat with a longer period than one are looked for only this often.
const SAMPLES_BETWEEN_SEARCHES: usize = 16;
/// A count first allows for `SHORTEST_WATCH` as the period, and for four times as much after each failure.
const SHORTEST_WATCH: u64 = 4;
pub const LONGEST_PERIOD: u64 = 1024;
/// From this many samples on, each doubling of the run is a checkpoint, which looks for steady growth.
const FIRST_CHECKPOINT: usize = 512;
/// Later checkpoints count the ash in any case, since several periods together may be too long to see in the samples.
const FIRST_FORCED_COUNT: usize = 2048;
pub const MOST_GENERATIONS: u64 = 120_000;
/// The most words that are stepped for one soup, which takes a few tenths of a second.
const MOST_WORK: u64 = 400_000_000;
/// A soup has exploded once it has this many live cells more than twice its area.
const EXPLOSION: u64 = 10_000;
const WORK_BETWEEN_YIELDS: u64 = 20_000;

pub enum Outcome {
    Settled(Vec<Arc<ObjectKind>>),
    KeptGrowing,
    NeverSettled,
}

pub async fn run_soup(recipe: Recipe, number: u64, counter: &mut AshCounter) -> Outcome {
    run(recipe, number, counter).await.unwrap_or(Outcome::KeptGrowing)
}

async fn run(recipe: Recipe, number: u64, counter: &mut AshCounter) -> Result<Outcome, PlaneFull> {
    // In the middle of a tile, most small soups never need another.
    let board = Board::with_shape(Surface::Plane, &recipe.cells(number).shifted(32, 32))?;
    let (mut universe, mut escapers) = (Universe::new(board, recipe.rule), Escapers::default());
    let (mut samples, mut work, mut yields) = (Vec::new(), 0, 0);
    let (mut watch, mut next_count) = (SHORTEST_WATCH, 0);
    while universe.generation < MOST_GENERATIONS && work < MOST_WORK {
        (0..SAMPLE_INTERVAL).try_for_each(|_| universe.step())?;
        let population = universe.board.population() + escapers.population();
        if population > u128::from(EXPLOSION + 2 * recipe.size.pow(2)) {
            return Ok(Outcome::KeptGrowing);
        }
        samples.push(population);
        work += SAMPLE_INTERVAL * (universe.board.step_cost() + escapers.population() as u64);
        while yields < work / WORK_BETWEEN_YIELDS {
            yields += 1;
            yield_now().await;
        }

        let is_checkpoint = samples.len() >= FIRST_CHECKPOINT && samples.len().is_power_of_two();
        let is_search = samples.len().is_multiple_of(SAMPLES_BETWEEN_SEARCHES);
        let longest = if is_search { LONGEST_PERIOD / SAMPLE_INTERVAL } else { 1 };
        let is_steady = (1..=longest as usize).any(|period| repeats(&samples, period));
        if is_checkpoint && steady_growth(&samples).is_some() {
            return Ok(Outcome::KeptGrowing);
        } else if is_search && !is_steady {
            watch = SHORTEST_WATCH;
        }
        if is_steady && universe.generation >= next_count || is_checkpoint && samples.len() >= FIRST_FORCED_COUNT {
            let generations = if is_steady { watch } else { LONGEST_PERIOD };
            let pause = match counter.count(escapers.whole(&universe)?, generations).await {
                Ok(kinds) => return Ok(Outcome::Settled(kinds)),
                Err(Unsettled::Changing) if watch == LONGEST_PERIOD => universe.generation / 2,
                Err(Unsettled::Changing) => {
                    watch *= 4;
                    watch
                }
                Err(Unsettled::MayCollide) => universe.generation / 16,
            };
            next_count = universe.generation + pause;
        }
        if universe.generation.is_multiple_of(REVIEW_INTERVAL) {
            escapers.review(&mut universe, counter).await?;
        }
    }
    // A replicator's population rises and falls, but its peaks grow.
    let peak = |part: &[u128]| part.iter().copied().max().unwrap_or_default();
    let (early, late) = samples.split_at(samples.len() / 4);
    Ok(if 2 * peak(late) > 3 * peak(early) { Outcome::KeptGrowing } else { Outcome::NeverSettled })
}

/// Whether the last samples have gone through a period three times.
fn repeats(samples: &[u128], period: usize) -> bool {
    let Some(first) = samples.len().checked_sub(3 * period) else { return false };
    (first + period..samples.len()).rev().all(|index| samples[index] == samples[index - period])
}
