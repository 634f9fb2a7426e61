//! Runs a level with some pieces, and says whether its goals are met.

use super::level::{Aim, Goal, Level};
use crate::{
    life::{Cell, Grid, Rule, Word},
    pieces::Placement,
};

/// Where and when it went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} at ({}, {}) in generation {generation}", wrong(.goal.aim), .at.x, .at.y)]
pub struct Failure {
    pub goal: Goal,
    pub at: Cell,
    pub generation: u32,
}

fn wrong(aim: Aim) -> &'static str {
    match aim {
        Aim::Protect => "a core is damaged",
        Aim::Destroy => "a target still stands",
        Aim::Clear => "something is left",
    }
}

/// Ready for any number of runs.
pub struct Trial<'a> {
    level: &'a Level,
    cores: Vec<Core>,
}

/// An area to protect or destroy.
struct Core {
    goal: Goal,
    /// What it holds in each generation if it is left alone.
    healthy: Vec<Vec<Word>>,
}

impl<'a> Trial<'a> {
    pub fn new(level: &'a Level) -> Self {
        let cores = level.goals.iter().filter(|goal| goal.aim != Aim::Clear).map(|&goal| Core::new(level, goal));
        Self { level, cores: cores.collect() }
    }

    /// The first failure, if there is any.
    pub fn run(&self, pieces: &[Placement]) -> Result<(), Failure> {
        let (mut board, last) = (self.level.start(pieces), self.level.generations);
        let mut standing: Vec<_> = self.cores.iter().collect();
        for generation in 0..=last {
            if generation > 0 {
                board.step(Rule::LIFE);
            }
            for core in standing.extract_if(.., |core| !core.is_healthy(&board, generation)) {
                if core.goal.aim == Aim::Protect {
                    return Err(Failure { goal: core.goal, at: core.goal.area.centre(), generation });
                }
            }
        }
        let targets = standing.iter().filter(|core| core.goal.aim == Aim::Destroy);
        let unmet = targets.map(|core| (core.goal, core.goal.area.centre()));
        let to_clear = self.level.goals.iter().filter(|goal| goal.aim == Aim::Clear);
        let litter = to_clear.filter_map(|&goal| Some((goal, board.cells_in(goal.area).next()?)));
        unmet.chain(litter).next().map_or(Ok(()), |(goal, at)| Err(Failure { goal, at, generation: last }))
    }

    /// Whether it fails with any one of the pieces taken away.
    pub fn needs_each_of(&self, pieces: &[Placement]) -> bool {
        (0..pieces.len()).all(|gone| self.run(&[&pieces[..gone], &pieces[gone + 1..]].concat()).is_err())
    }

    /// The cores and targets that are hit in a run, with the generation.
    pub fn hits(&self, boards: &[Grid]) -> Vec<(Goal, u32)> {
        let first_hit =
            |core: &Core| (0..).zip(boards).find(|&(generation, board)| !core.is_healthy(board, generation));
        self.cores.iter().filter_map(|core| Some((core.goal, first_hit(core)?.0))).collect()
    }
}

impl Core {
    fn new(level: &Level, goal: Goal) -> Self {
        let start = level.start(&[]);
        let mut alone = start.blank();
        start.words_in(goal.area).for_each(|word| alone.set(word, true));
        let next = |_| {
            let words = alone.words_in(goal.area).collect();
            alone.step(Rule::LIFE);
            words
        };
        Self { goal, healthy: (0..=level.generations).map(next).collect() }
    }

    fn is_healthy(&self, board: &Grid, generation: u32) -> bool {
        board.words_in(self.goal.area).eq(self.healthy[generation as usize].iter().copied())
    }
}
