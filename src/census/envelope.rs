//! Where a board will have live cells. What lies in one cluster of that cannot affect what lies in another.

use futures_lite::future::yield_now;

use super::cell_set::{CELLS_BETWEEN_PAUSES, CellSet};
use crate::life::{Area, PlaneFull, Universe};

/// The generations at which an envelope is kept. The last is the longest period that a census finds.
const HORIZONS: [u64; 5] = [4, 16, 64, 256, 1024];
/// Words of live cells that are read before the run stops early: some tenths of a second.
const MOST_WORDS: u64 = 30_000_000;
/// Stepping a word takes about this many times less than reading it into a set.
const STEPS_TO_A_READ: u64 = 8;

/// Every cell that is alive at some time in so many generations.
pub struct Envelope {
    pub generations: u64,
    pub cells: CellSet,
}

/// The shortest first. The run ends early on a large board, and on one that is back at its start.
pub async fn envelopes(mut universe: Universe) -> Result<Vec<Envelope>, PlaneFull> {
    let start: CellSet = universe.board.words_in(Area::EVERYWHERE).collect();
    let population = universe.board.population();
    let (mut cells, mut envelopes, mut work) = (start.clone(), Vec::new(), 0);
    universe.generation = 0;
    loop {
        match universe.step() {
            Err(limit) if universe.generation == 0 => return Err(limit),
            Err(_) => break,
            Ok(()) => work += universe.board.step_cost() / STEPS_TO_A_READ,
        }
        let mut is_back = universe.board.population() == population;
        let words: Vec<_> = universe.board.words_in(Area::EVERYWHERE).collect();
        for chunk in words.chunks(CELLS_BETWEEN_PAUSES) {
            chunk.iter().for_each(|&word| cells.insert(word));
            is_back = is_back && chunk.iter().all(|&word| start.contains(word));
            yield_now().await;
        }
        work += words.len() as u64;
        let generations = universe.generation;
        if is_back || Some(&generations) == HORIZONS.last() || work > MOST_WORDS && generations >= HORIZONS[0] {
            break;
        } else if HORIZONS.contains(&generations) {
            envelopes.push(Envelope { generations, cells: cells.clone() });
        }
    }
    envelopes.push(Envelope { generations: universe.generation, cells });
    Ok(envelopes)
}
