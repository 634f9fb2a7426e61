//! How long each cell has been alive, as far as one look a frame can tell.

use bevy::platform::collections::HashMap;

use super::sandbox::Sandbox;
use crate::{
    game::shell::editing::board::EditableBoard,
    life::{Area, Board, Cell, Word},
};

/// The ages, in generations, of the palette's "young" and "old" colours.
pub const YOUNG: u8 = 3;
pub const OLD: u8 = 40;
/// A board within both limits is followed whole, so that its cells have their ages when they come into view.
const MOST_BYTES_FOLLOWED: usize = 1 << 20;
const MOST_CELLS_FOLLOWED: u128 = 20_000;

#[derive(Default)]
pub struct Ages {
    area: Area,
    generation: u64,
    /// The sandbox's count, since a jump leaves the cells no past.
    jumps: u64,
    /// By the first cell of an aligned word. They count from 1, and a dead cell has 0.
    words: HashMap<Cell, [u8; 64]>,
}

impl Ages {
    /// `needed` is the area that will be asked about.
    pub fn follow(&mut self, sandbox: &Sandbox, needed: Area) {
        let (board, generation, jumps) =
            (sandbox.board(), sandbox.universe().generation, sandbox.changes().except_edits());
        let is_small = board.bytes() <= MOST_BYTES_FOLLOWED && board.population() <= MOST_CELLS_FOLLOWED;
        let area = if is_small { board.surface().extent() } else { needed };
        let now = Self { area, generation, jumps, words: HashMap::with_capacity(self.words.len()) };
        let before = Some(std::mem::replace(self, now)).filter(|before| before.jumps == jumps).unwrap_or_default();
        let elapsed = generation.saturating_sub(before.generation).min(OLD.into()) as u8;
        for word in board.words_in(area).flat_map(Word::aligned) {
            let (earlier, ages) = (before.of_word(word), self.words.entry(start(word)).or_insert([0; 64]));
            for cell in word.cells() {
                ages[place(cell)] = age_after(elapsed, before.area.contains(cell).then_some(earlier[place(cell)]));
            }
        }
    }

    /// The live cells of an area, each with its age.
    pub fn cells_in(&self, board: &Board, area: Area) -> impl Iterator<Item = (Cell, u8)> {
        board.words_in(area).flat_map(Word::aligned).flat_map(|word| {
            let ages = self.of_word(word);
            word.cells().map(move |cell| (cell, ages[place(cell)]))
        })
    }

    fn of_word(&self, word: Word) -> &[u8; 64] {
        self.words.get(&start(word)).unwrap_or(&[0; 64])
    }
}

fn start(word: Word) -> Cell {
    Cell::new(word.x, word.y)
}

fn place(cell: Cell) -> usize {
    (cell.x & 63) as usize
}

/// The age of a live cell, from the age that it had at the last look if that saw it.
fn age_after(elapsed: u8, earlier: Option<u8>) -> u8 {
    match earlier {
        Some(0) if (1..OLD).contains(&elapsed) => 1,
        // Cells that were drawn, were not followed or were born during a leap have no past to go by.
        None | Some(0) => YOUNG,
        Some(age) => (age + elapsed).min(OLD),
    }
}
