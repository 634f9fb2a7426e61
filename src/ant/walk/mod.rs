//! A colony that can run, step back, and tell when its ant is on a highway.

use super::{
    Colony, Highway, NoRoom, Setup,
    highway::{ColourHistory, STEPS_TO_DETECT},
    undo_log::UndoLog,
};

/// The most steps that run before the colour history is checked and trimmed, which bounds its length.
const STEPS_PER_CHECK: u64 = 50_000;

pub struct Walk {
    colony: Colony,
    undo_log: UndoLog,
    history: ColourHistory,
    highway: Option<Highway>,
}

impl Walk {
    pub fn new(setup: Setup) -> Self {
        let colony = Colony::new(setup);
        Self { colony, undo_log: UndoLog::default(), history: ColourHistory::default(), highway: None }
    }

    pub fn colony(&self) -> &Colony {
        &self.colony
    }

    /// Returns the highway that the ant is on in the current step. There is none while there are several ants.
    pub fn highway(&self) -> Option<Highway> {
        self.highway
    }

    pub fn add_ant(&mut self, row: i32, column: i32) -> Result<(), NoRoom> {
        self.colony.add_ant(row, column)?;
        self.undo_log.note_added_ant(self.colony.steps());
        self.highway = None;
        Ok(())
    }

    pub fn run(&mut self, mut steps: u64) {
        let edges = self.colony.setup().edges;
        if self.colony.ants().len() > 1 {
            return self.colony.run_reporting(steps, |made| self.undo_log.note_move(made, edges));
        }
        while let batch @ 1.. = steps.min(STEPS_PER_CHECK) {
            self.history.forget_old_steps();
            self.colony.run_reporting(batch, |made| {
                self.undo_log.note_move(made, edges);
                self.history.note_move(made);
            });
            let kept = self.highway.filter(|&highway| self.history.keeps_to(highway, batch as usize));
            self.highway = kept.or_else(|| self.history.highway(&self.colony));
            steps -= batch;
        }
    }

    /// Undoes one step, and removes any ant added since. Returns false at step 0, or if no earlier step is remembered.
    pub fn step_back(&mut self) -> bool {
        if self.undo_log.rewind(&mut self.colony, 1) == 0 {
            return false;
        }
        if self.colony.ants().len() == 1 {
            self.find_highway_again();
        }
        true
    }

    /// Rebuilds the colour history and finds the highway again, by going further back and running forward to here.
    fn find_highway_again(&mut self) {
        let known = self.highway.filter(|highway| highway.seen_from() <= self.colony.steps());
        let mut reach = STEPS_TO_DETECT as u64;
        loop {
            let steps = self.undo_log.rewind(&mut self.colony, reach);
            let first = self.colony.steps();
            (self.history, self.highway) = (ColourHistory::default(), None);
            self.run(steps);
            self.highway = known.or(self.highway);
            let may_start_earlier = known.is_none() && self.highway.is_some_and(|highway| highway.start == first);
            if !may_start_earlier || steps < reach {
                return;
            }
            reach = reach.saturating_mul(2);
        }
    }
}

#[cfg(test)]
mod tests;
