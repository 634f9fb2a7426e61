//! How the cells of a puzzle look.

use super::colours::{BoardColours, Rgb};
use crate::{
    life::Cell,
    puzzle::{
        level::{Aim, Goal},
        run::Run,
    },
};

/// In generations.
const TRAIL: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Where the player put a piece.
    Piece,
    Core,
    Target,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Piece, Self::Core, Self::Target];

    /// A core that has been hit is only debris.
    pub fn of(run: &Run, generation: u32, cell: Cell) -> Self {
        let is_its_goal = |goal: &&Goal| goal.aim != Aim::Clear && goal.area.contains(cell);
        let goal = run.level.goals.iter().filter(is_its_goal).find(|&&goal| !run.is_hit(goal, generation));
        let mut pieces = run.pieces.iter().map(|piece| piece.flown(generation as i64 / 4));
        match goal.map(|goal| goal.aim) {
            Some(Aim::Protect) => Self::Core,
            Some(_) => Self::Target,
            None if pieces.any(|piece| piece.bounds().grown(1).contains(cell)) => Self::Piece,
            None => Self::Plain,
        }
    }

    pub fn colour(self, colours: &BoardColours) -> Rgb {
        [colours.bright, colours.accent, colours.teams.right, colours.teams.left][self as usize]
    }
}

/// The dead cells that were alive a moment ago, each with a freshness of up to 1.
pub fn trail(run: &Run, generation: u32) -> Vec<(Cell, f32)> {
    let (mut seen, mut trail) = (run.board(generation).clone(), Vec::new());
    for age in 1..=TRAIL.min(generation) {
        let mut fading = run.board(generation - age).clone();
        fading.subtract(&seen);
        seen.union_with(&fading);
        trail.extend(fading.cells_in(run.level.board).map(|cell| (cell, 1.0 - (age - 1) as f32 / TRAIL as f32)));
    }
    trail
}
