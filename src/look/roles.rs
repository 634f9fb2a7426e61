//! How the cells of a puzzle look.

use super::colours::{BoardColours, Rgb};
use crate::{
    life::Cell,
    puzzle::{
        level::{Aim, Goal},
        run::Run,
    },
};

/// The number of generations for which a dead cell leaves a trail.
const TRAIL: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellRole {
    Plain,
    /// The cell is part of a piece that the player placed.
    Piece,
    Core,
    Target,
}

impl CellRole {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Piece, Self::Core, Self::Target];

    /// Returns a cell's role in a generation. A core or target that has been hit no longer counts as one.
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

/// Returns the dead cells that were alive recently, each with a freshness that falls from 1 as it ages.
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
