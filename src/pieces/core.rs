//! A core's health, for duels and puzzles alike: it is whole while its box holds what it would if left alone.

use crate::life::{Area, Cell, Grid, Rule, Shape, Word};

#[derive(Clone, Debug)]
pub struct Core {
    pub area: Area,
    /// For each generation of its cycle: every word of the box, with the bits of that word that should be alive.
    phases: Vec<Vec<(Word, u64)>>,
}

impl Core {
    /// Takes the cells that `start` has in an area, and runs them alone until they repeat or for `generations`.
    pub fn new(start: &Grid, area: Area, generations: u32) -> Self {
        let (mut alone, whole_box) = (start.blank(), area.cells().collect::<Shape>());
        start.words_in(area).for_each(|word| alone.set(word, true));
        let (first, mut phases) = (alone.clone(), Vec::new());
        while phases.is_empty() || alone != first && phases.len() <= generations as usize {
            phases.push(whole_box.words().iter().map(|&word| (word, alone.word_at(word.x, word.y))).collect());
            alone.step(Rule::LIFE);
        }
        Self { area, phases }
    }

    pub fn starting_cells(&self) -> impl Iterator<Item = Cell> {
        self.phases[0].iter().flat_map(|&(word, healthy)| Word { bits: healthy & word.bits, ..word }.cells())
    }

    pub fn is_healthy(&self, board: &Grid, generation: u32) -> bool {
        self.differences(board, generation).all(|word| word.bits == 0)
    }

    /// Returns the cells of the box that are alive and should be dead, or the reverse.
    pub fn damage(&self, board: &Grid, generation: u32) -> impl Iterator<Item = Cell> {
        self.differences(board, generation).flat_map(Word::cells)
    }

    fn differences(&self, board: &Grid, generation: u32) -> impl Iterator<Item = Word> {
        let phase = &self.phases[(generation % self.phases.len() as u32) as usize];
        phase
            .iter()
            .map(|&(word, healthy)| Word { bits: (board.word_at(word.x, word.y) ^ healthy) & word.bits, ..word })
    }
}
