//! Records what stepping back needs to know and cannot tell from the colony.
//!
//! A step can be undone from the board alone, with one exception.
//! Where moves are skipped, an ant that faces an edge may have just come there, or may have stayed.

use std::collections::VecDeque;

use super::{
    Colony, EdgeBehaviour,
    colony::{AntMove, MAX_ANTS},
};

/// The most skipped moves that are remembered. They take 8 MB.
const MAX_SKIPS: usize = 1 << 20;

#[derive(Default)]
pub struct UndoLog {
    /// The [`move_number`] of each of the latest skipped moves, oldest first.
    skips: VecDeque<u64>,
    /// The lowest step count that stepping back can reach.
    earliest: u64,
    /// The step count at which each ant but the first was added.
    ants_added_at: Vec<u64>,
}

impl UndoLog {
    pub fn note_added_ant(&mut self, step: u64) {
        self.ants_added_at.push(step);
    }

    #[inline]
    pub fn note_move(&mut self, made: AntMove, edges: EdgeBehaviour) {
        if made.is_blocked && edges == EdgeBehaviour::Turn {
            self.note_skip(move_number(made.step, made.ant));
        }
    }

    #[cold]
    fn note_skip(&mut self, number: u64) {
        if self.skips.len() == MAX_SKIPS
            && let Some(forgotten) = self.skips.pop_front()
        {
            self.earliest = forgotten / MAX_ANTS as u64 + 1;
        }
        self.skips.push_back(number);
    }

    /// Takes the colony back by `steps`, or as far as is remembered. Returns the number of steps undone.
    pub fn rewind(&mut self, colony: &mut Colony, steps: u64) -> u64 {
        let steps = steps.min(colony.steps() - self.earliest);
        for step in (colony.steps() - steps..colony.steps()).rev() {
            while self.ants_added_at.pop_if(|added_at| *added_at > step).is_some() {
                colony.keep_ants(1 + self.ants_added_at.len());
            }
            colony.undo_step(|ant| self.skips.pop_back_if(|skip| *skip == move_number(step, ant)).is_some());
        }
        steps
    }
}

fn move_number(step: u64, ant: usize) -> u64 {
    step * MAX_ANTS as u64 + ant as u64
}
