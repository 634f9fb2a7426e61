//! How long each cell has been alive, judged by comparing the board once a frame.

use bevy::platform::collections::HashMap;

use super::sandbox::Sandbox;
use crate::{
    game::shell::editing::board::EditableBoard,
    life::{Area, Board, Cell, Word},
    look::colours::{OLD, YOUNG},
};

/// A board within both limits is tracked whole, so that its cells have their ages when they come into view.
const MOST_BYTES_TRACKED: usize = 1 << 20;
const MOST_CELLS_TRACKED: u128 = 20_000;

#[derive(Default)]
pub struct Ages {
    area: Area,
    generation: u64,
    /// How often the board had been rewound or replaced. After either, the earlier ages no longer apply.
    swaps: u64,
    /// The ages in each aligned word, keyed by its first cell. A newborn cell has age 1, and a dead cell has 0.
    words: HashMap<Cell, [u8; 64]>,
}

impl Ages {
    /// Brings the ages up to date. On a large board it does so only within `needed`.
    pub fn update(&mut self, sandbox: &Sandbox, needed: Area) {
        let (board, generation, swaps) =
            (sandbox.board(), sandbox.universe().generation, sandbox.changes().except_edits());
        let is_small = board.bytes() <= MOST_BYTES_TRACKED && board.population() <= MOST_CELLS_TRACKED;
        let area = if is_small { board.surface().extent() } else { needed };
        let now = Self { area, generation, swaps, words: HashMap::with_capacity(self.words.len()) };
        let before = Some(std::mem::replace(self, now)).filter(|before| before.swaps == swaps).unwrap_or_default();
        let elapsed = generation.saturating_sub(before.generation).min(OLD.into()) as u8;
        for word in board.words_in(area).flat_map(Word::aligned) {
            let (earlier, ages) = (before.of_word(word), self.words.entry(first_cell(word)).or_insert([0; 64]));
            for cell in word.cells() {
                ages[bit_of(cell)] = age_after(elapsed, before.area.contains(cell).then_some(earlier[bit_of(cell)]));
            }
        }
    }

    /// Returns the live cells of an area, each with its age.
    pub fn cells_in(&self, board: &Board, area: Area) -> impl Iterator<Item = (Cell, u8)> {
        board.words_in(area).flat_map(Word::aligned).flat_map(|word| {
            let ages = self.of_word(word);
            word.cells().map(move |cell| (cell, ages[bit_of(cell)]))
        })
    }

    fn of_word(&self, word: Word) -> &[u8; 64] {
        self.words.get(&first_cell(word)).unwrap_or(&[0; 64])
    }
}

fn first_cell(word: Word) -> Cell {
    Cell::new(word.x, word.y)
}

fn bit_of(cell: Cell) -> usize {
    (cell.x & 63) as usize
}

/// Returns a live cell's age. `earlier` is its age at the last update, or `None` if it was not tracked then.
fn age_after(elapsed: u8, earlier: Option<u8>) -> u8 {
    match earlier {
        Some(0) if (1..OLD).contains(&elapsed) => 1,
        // Cells that were drawn, were not tracked or were born during a leap have no past to go by.
        None | Some(0) => YOUNG,
        Some(age) => (age + elapsed).min(OLD),
    }
}
