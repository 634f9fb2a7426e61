//! A colony that can run, step back, and tell when its ant is on a highway.

use super::{
    Colony, Highway, NoRoom, Setup,
    highway::{MEMORY, Trail},
    past::Past,
};

/// The most steps that run before the colour history is checked and trimmed, which bounds its length.
const STRETCH: u64 = 50_000;

pub struct Walk {
    colony: Colony,
    past: Past,
    trail: Trail,
    highway: Option<Highway>,
}

impl Walk {
    pub fn new(setup: Setup) -> Self {
        Self { colony: Colony::new(setup), past: Past::default(), trail: Trail::default(), highway: None }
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
        self.past.note_arrival(self.colony.steps());
        self.highway = None;
        Ok(())
    }

    pub fn run(&mut self, mut steps: u64) {
        let edges = self.colony.setup().edges;
        if self.colony.ants().len() > 1 {
            return self.colony.run_reporting(steps, |made| self.past.note_move(made, edges));
        }
        while let stretch @ 1.. = steps.min(STRETCH) {
            self.trail.forget_old_steps();
            self.colony.run_reporting(stretch, |made| {
                self.past.note_move(made, edges);
                self.trail.note_move(made);
            });
            let kept = self.highway.filter(|&highway| self.trail.keeps_to(highway, stretch as usize));
            self.highway = kept.or_else(|| self.trail.highway(&self.colony));
            steps -= stretch;
        }
    }

    /// Undoes one step, and removes any ant added since. Returns false at step 0, or if no earlier step is remembered.
    pub fn step_back(&mut self) -> bool {
        if self.past.rewind(&mut self.colony, 1) == 0 {
            return false;
        }
        if self.colony.ants().len() == 1 {
            self.watch_again();
        }
        true
    }

    /// Rebuilds the colour history and finds the highway again, by going further back and running forward to here.
    fn watch_again(&mut self) {
        let known = self.highway.filter(|highway| highway.seen_from() <= self.colony.steps());
        let mut reach = MEMORY as u64;
        loop {
            let steps = self.past.rewind(&mut self.colony, reach);
            let first = self.colony.steps();
            (self.trail, self.highway) = (Trail::default(), None);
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
