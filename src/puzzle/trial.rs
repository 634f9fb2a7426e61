//! Runs a level with some pieces, and says whether its goals are met.

use super::level::{Aim, Goal, Level};
use crate::{
    life::{Cell, Grid, Rule},
    pieces::{Core, Placement},
};

/// A goal that a run missed, with where and when.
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

/// A level with its cores worked out once, so that trying many sets of pieces is quick.
pub struct Trial<'a> {
    level: &'a Level,
    /// The areas to protect or destroy.
    cores: Vec<(Goal, Core)>,
}

impl<'a> Trial<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (start, goals) = (level.start(&[]), level.goals.iter().filter(|goal| goal.aim != Aim::Clear));
        Self { level, cores: goals.map(|&goal| (goal, Core::new(&start, goal.area, level.generations))).collect() }
    }

    /// Runs the level with these pieces, and returns the first goal that is missed.
    pub fn run(&self, pieces: &[Placement]) -> Result<(), Failure> {
        let (mut board, last) = (self.level.start(pieces), self.level.generations);
        let mut standing: Vec<_> = self.cores.iter().collect();
        for generation in 0..=last {
            if generation > 0 {
                board.step(Rule::LIFE);
            }
            for &(goal, _) in standing.extract_if(.., |(_, core)| !core.is_healthy(&board, generation)) {
                if goal.aim == Aim::Protect {
                    return Err(Failure { goal, at: goal.area.centre(), generation });
                }
            }
        }
        let targets = standing.iter().filter(|(goal, _)| goal.aim == Aim::Destroy);
        let unmet = targets.map(|(goal, _)| (*goal, goal.area.centre()));
        let to_clear = self.level.goals.iter().filter(|goal| goal.aim == Aim::Clear);
        let litter = to_clear.filter_map(|&goal| Some((goal, board.cells_in(goal.area).next()?)));
        unmet.chain(litter).next().map_or(Ok(()), |(goal, at)| Err(Failure { goal, at, generation: last }))
    }

    /// Whether the level is failed with any one of the pieces taken away.
    pub fn needs_each_of(&self, pieces: &[Placement]) -> bool {
        (0..pieces.len()).all(|gone| self.run(&[&pieces[..gone], &pieces[gone + 1..]].concat()).is_err())
    }

    /// The cores and targets that are hit in a run, with the generation.
    pub fn hits(&self, boards: &[Grid]) -> Vec<(Goal, u32)> {
        let first_hit =
            |core: &Core| (0..).zip(boards).find(|&(generation, board)| !core.is_healthy(board, generation));
        self.cores.iter().filter_map(|(goal, core)| Some((*goal, first_hit(core)?.0))).collect()
    }
}
