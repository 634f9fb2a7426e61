//! The cells that a board will use as it runs. Patterns in separate clusters of a footprint cannot affect each other.

use futures_lite::future::yield_now;

use super::cell_set::{CELLS_BETWEEN_YIELDS, CellSet};
use crate::life::{Area, Board, PlaneFull, Universe, Word};

/// The generations at which a footprint is kept. The last is the longest period that a census finds.
const KEPT_AT: [u64; 5] = [4, 16, 64, 256, 1024];
/// The run stops early after reading this many words of live cells, which takes some tenths of a second.
const MOST_WORDS: u64 = 30_000_000;
/// About this many words can be stepped in the time that it takes to read one into a set.
const STEPS_TO_A_READ: u64 = 8;

/// Every cell that is alive at some time in the first `generations` generations.
pub struct Footprint {
    pub generations: u64,
    pub cells: CellSet,
}

/// Returns a board's footprints, shortest run first. The run ends early if the board is large or returns to its start.
pub async fn footprints(mut universe: Universe) -> Result<Vec<Footprint>, PlaneFull> {
    let start: CellSet = universe.board.words_in(Area::EVERYWHERE).collect();
    let population = universe.board.population();
    let (mut cells, mut footprints, mut work) = (start.clone(), Vec::new(), 0);
    universe.generation = 0;
    loop {
        match universe.step() {
            Err(limit) if universe.generation == 0 => return Err(limit),
            Err(_) => break,
            Ok(()) => work += universe.board.step_cost() / STEPS_TO_A_READ,
        }
        let words = fresh_words(&universe.board, universe.generation);
        for chunk in words.chunks(CELLS_BETWEEN_YIELDS) {
            chunk.iter().for_each(|&word| cells.insert(word));
            yield_now().await;
        }
        work += words.len() as u64;
        let is_in_start = |word| start.contains(word);
        let is_back = words.into_iter().all(is_in_start)
            && universe.board.population() == population
            && universe.board.words_in(Area::EVERYWHERE).all(is_in_start);
        let generations = universe.generation;
        if is_back || Some(&generations) == KEPT_AT.last() || work > MOST_WORDS && generations >= KEPT_AT[0] {
            break;
        } else if KEPT_AT.contains(&generations) {
            footprints.push(Footprint { generations, cells: cells.clone() });
        }
    }
    footprints.push(Footprint { generations: universe.generation, cells });
    Ok(footprints)
}

/// The live cells after this many steps, leaving out tiles that are as they were two generations ago.
pub fn fresh_words(board: &Board, steps: u64) -> Vec<Word> {
    let mut words = Vec::with_capacity(128);
    let mut read = |area| board.words_in(area).for_each(|word| words.push(word));
    match board.changed_tiles(u32::MAX).filter(|_| steps >= 2) {
        Some(tiles) => tiles.for_each(read),
        None => read(Area::EVERYWHERE),
    }
    words
}
