//! The level being made.

use bevy::prelude::*;

use crate::{
    game::shell::editing::{
        board::EditableBoard,
        drafts::{DraftHistory, DraftId, DraftsToKeep, UndoStep},
    },
    life::{Area, Board, PlaneFull, Shape, Surface},
    pieces::Placement,
    puzzle::level::{Aim, Goal, Level, LevelError, id_for, limits},
};

/// How many of a draft's latest solutions are kept, to be tried again after each change.
const MOST_SOLUTIONS: usize = 8;

#[derive(Resource)]
pub struct LevelEditor {
    /// The levels here have no solution, so that undo cannot take one away.
    history: DraftHistory<Level>,
    /// The solutions of each draft, indexed by its id, with the latest last.
    solutions: Vec<Vec<Vec<Placement>>>,
    /// The present level, with the best solution that still wins it.
    level: Level,
    /// The level's cells, for the tools.
    board: Board,
    changes: u64,
    pub to_keep: DraftsToKeep<Level>,
}

/// What an area is marked as: a goal with this aim or, with `None`, a zone.
pub type Marking = Option<Aim>;

impl LevelEditor {
    pub fn new(level: Level) -> Self {
        Self {
            history: DraftHistory::new(unsolved(&level)),
            solutions: vec![vec![level.solution.clone()]],
            board: board_of(&level),
            level,
            changes: 0,
            to_keep: default(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn draft(&self) -> DraftId {
        self.history.id()
    }

    pub fn to_solve(&self) -> &Level {
        self.history.now()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Begins another draft. It needs no saving until it is changed.
    pub fn open(&mut self, level: Level) {
        self.history.open(unsolved(&level));
        self.solutions.push(vec![level.solution]);
        self.refresh();
    }

    /// Changes the level as a part of the edit that was last begun. A change that would break a limit is refused.
    pub fn go_on_changing(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), LevelError> {
        let mut level = self.to_solve().clone();
        change(&mut level);
        level.id = id_for(&level.title);
        limits::check(&level)?;
        self.set_level(level);
        Ok(())
    }

    /// Records pieces that have just won the level.
    pub fn add_solution(&mut self, pieces: Vec<Placement>) {
        let (draft, best) = (self.draft(), self.level.solution.clone());
        let solutions = &mut self.solutions[draft.0];
        // The best solution so far moves to the end too, so that a series of worse ones cannot push it out.
        solutions.retain(|known| ![&best, &pieces].contains(&known));
        solutions.extend([best, pieces]);
        solutions.drain(..solutions.len().saturating_sub(MOST_SOLUTIONS));
        self.note_change();
    }

    pub fn mark(&mut self, marking: Marking, area: Area) -> Result<(), LevelError> {
        self.begin_edit();
        self.go_on_changing(|level| match marking {
            None if !level.zones.contains(&area) => level.zones.push(area),
            None => {}
            Some(aim) => {
                level.goals.retain(|goal| goal.area != area);
                level.goals.push(Goal { aim, area });
                level.goals.sort_by_key(|goal| goal.aim);
            }
        })
    }

    pub fn step(&mut self, step: UndoStep) {
        let Some(before) = self.history.step(step) else { return self.refresh() };
        let [then, now] = [&before, self.to_solve()].map(|level| level.cells.len() as u64);
        self.note_cells(then.saturating_sub(now), now.saturating_sub(then));
        self.note_change();
    }

    /// Call this before `level` shows an edit.
    fn note_cells(&mut self, removed: u64, added: u64) {
        let before = || (self.level.clone(), self.level.cells.len() as u128);
        self.to_keep.note_cells(self.history.id(), removed, added, before);
    }

    fn set_level(&mut self, level: Level) {
        if self.history.set(level) {
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        self.refresh();
        self.to_keep.note_change(self.draft(), self.level.clone());
    }

    /// Rebuilds `level` and `board`. If no solution wins, the level has the latest, which a later change may mend.
    fn refresh(&mut self) {
        let solved = |solution: &Vec<Placement>| Level { solution: solution.clone(), ..self.to_solve().clone() };
        let known = self.solutions[self.draft().0].iter().rev().filter(|solution| !solution.is_empty()).map(solved);
        let best = known.min_by_key(|level| level.check().map_or(usize::MAX, |()| level.par()));
        self.level = best.unwrap_or_else(|| self.to_solve().clone());
        (self.board, self.changes) = (board_of(&self.level), self.changes + 1);
    }
}

impl EditableBoard for LevelEditor {
    fn board(&self) -> &Board {
        &self.board
    }

    fn version(&self) -> (u64, u64) {
        (self.changes, 0)
    }

    fn extent(&self) -> Area {
        self.level.board
    }

    fn whole(&self) -> Option<Area> {
        Some(self.level.board)
    }

    fn begin_edit(&mut self) {
        self.history.begin_edit();
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.note_cells(removed.population(), added.population());
        self.rearrange(removed, added)
    }

    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let mut board = self.board.clone();
        board.remove(removed)?;
        board.add(&added.words().iter().filter_map(|word| word.within(self.level.board)).collect())?;
        self.set_level(Level { cells: board.shape_in(Area::EVERYWHERE)?.cells().collect(), ..self.to_solve().clone() });
        Ok(())
    }

    /// Returns the zones, and then the goals.
    fn areas(&self) -> Vec<Area> {
        self.level.zones.iter().copied().chain(self.level.goals.iter().map(|goal| goal.area)).collect()
    }

    fn move_areas(&mut self, moved: &[(usize, Area)]) {
        let mut level = self.to_solve().clone();
        let mut areas: Vec<_> =
            level.zones.iter_mut().chain(level.goals.iter_mut().map(|goal| &mut goal.area)).collect();
        moved.iter().for_each(|&(index, area)| *areas[index] = area);
        self.set_level(level);
    }
}

pub fn unsolved(level: &Level) -> Level {
    Level { solution: Vec::new(), ..level.clone() }
}

/// Uses the plane, because a bounded board has its middle at the origin and a level has its corner there.
fn board_of(level: &Level) -> Board {
    Board::with_shape(Surface::Plane, &level.cells.iter().copied().collect()).expect("a level is far within the plane")
}
