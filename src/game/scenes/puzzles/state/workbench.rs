//! The level being made.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    game::shell::editing::{board::EditableBoard, losses::Losses},
    life::{Area, Board, PlaneFull, Shape, Surface, Undoable},
    pieces::Placement,
    puzzle::level::{Aim, Goal, Level, LevelError, id_for, limits},
};

/// Each change is tried against so many of a draft's latest solutions.
const MOST_SOLUTIONS: usize = 8;

/// Tells one draft from another, however each is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DraftId(usize);

#[derive(Resource)]
pub struct Workbench {
    /// The levels here have no solution, so that undo cannot take one away.
    history: Undoable<(DraftId, Level)>,
    /// For each draft, the latest last.
    solutions: Vec<Vec<Vec<Placement>>>,
    /// The present level, with the best solution that still wins it.
    level: Level,
    /// The level's cells, for the tools.
    board: Board,
    /// Whether the edit in hand has changed anything yet, and so has its own undo.
    is_editing: bool,
    changes: u64,
    losses: Losses<Level>,
    unsaved: Unsaved,
}

/// What needs keeping since it was last asked for.
#[derive(Default)]
pub struct Unsaved {
    pub changed: HashMap<DraftId, Level>,
    /// A draft as it was before edits that have destroyed much of it.
    pub earlier: Vec<(DraftId, Level)>,
}

/// A zone, or a goal with its aim.
pub type Marking = Option<Aim>;

impl Workbench {
    pub fn new(level: Level) -> Self {
        Self {
            history: Undoable::new((DraftId(0), unsolved(&level))),
            solutions: vec![vec![level.solution.clone()]],
            board: board_of(&level),
            level,
            is_editing: false,
            changes: 0,
            losses: default(),
            unsaved: default(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn draft(&self) -> DraftId {
        self.history.0
    }

    pub fn to_solve(&self) -> &Level {
        &self.history.1
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn take_unsaved(&mut self) -> Unsaved {
        std::mem::take(&mut self.unsaved)
    }

    /// Begins another draft. It needs no saving until it is changed.
    pub fn open(&mut self, level: Level) {
        self.history.set((DraftId(self.solutions.len()), unsolved(&level)));
        self.solutions.push(vec![level.solution]);
        (self.is_editing, self.losses) = default();
        self.refresh();
    }

    /// One that would pass a limit is refused.
    pub fn change(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), LevelError> {
        self.begin_edit();
        self.go_on_changing(change)
    }

    /// As a part of the edit that was last begun.
    pub fn go_on_changing(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), LevelError> {
        let mut level = self.to_solve().clone();
        change(&mut level);
        level.id = id_for(&level.title);
        limits::check(&level)?;
        self.store(level);
        Ok(())
    }

    /// Takes pieces that have just won the level.
    pub fn prove(&mut self, pieces: Vec<Placement>) {
        let (draft, best) = (self.draft(), self.level.solution.clone());
        let solutions = &mut self.solutions[draft.0];
        // The best so far moves up too, so that no run of worse ones can push it out.
        solutions.retain(|known| ![&best, &pieces].contains(&known));
        solutions.extend([best, pieces]);
        solutions.drain(..solutions.len().saturating_sub(MOST_SOLUTIONS));
        self.note_change();
    }

    pub fn mark(&mut self, marking: Marking, area: Area) -> Result<(), LevelError> {
        self.change(|level| match marking {
            None if !level.zones.contains(&area) => level.zones.push(area),
            None => {}
            Some(aim) => {
                level.goals.retain(|goal| goal.area != area);
                level.goals.push(Goal { aim, area });
                level.goals.sort_by_key(|goal| goal.aim);
            }
        })
    }

    pub fn undo(&mut self) {
        self.retrace(Undoable::undo);
    }

    pub fn redo(&mut self) {
        self.retrace(Undoable::redo);
    }

    fn retrace(&mut self, step: fn(&mut Undoable<(DraftId, Level)>)) {
        let (draft, level) = self.history.clone();
        step(&mut self.history);
        self.is_editing = false;
        if self.draft() != draft {
            self.losses = Losses::None;
            self.refresh();
        } else if *self.to_solve() != level {
            let [then, now] = [&level, self.to_solve()].map(|level| level.cells.len() as u64);
            self.note_cells(then.saturating_sub(now), now.saturating_sub(then));
            self.note_change();
        }
    }

    /// Call before the level takes an edit that removes and adds so many cells.
    fn note_cells(&mut self, removed: u64, added: u64) {
        if removed > 0 {
            let earlier = self.losses.add(removed.into(), || (self.level.clone(), self.level.cells.len() as u128));
            self.unsaved.earlier.extend(earlier.map(|level| (self.history.0, level)));
        } else if added > 0 {
            self.losses = Losses::None;
        }
    }

    fn store(&mut self, level: Level) {
        if level == *self.to_solve() {
            return;
        } else if self.is_editing {
            self.history.1 = level;
        } else {
            self.history.set((self.draft(), level));
        }
        self.is_editing = true;
        self.note_change();
    }

    fn note_change(&mut self) {
        self.refresh();
        self.unsaved.changed.insert(self.draft(), self.level.clone());
    }

    /// Where no solution wins, the latest is kept all the same, since another change may make it win again.
    fn refresh(&mut self) {
        let solved = |solution: &Vec<Placement>| Level { solution: solution.clone(), ..self.to_solve().clone() };
        let known = self.solutions[self.draft().0].iter().rev().filter(|solution| !solution.is_empty()).map(solved);
        let best = known.min_by_key(|level| level.check().map_or(usize::MAX, |()| level.par()));
        self.level = best.unwrap_or_else(|| self.to_solve().clone());
        (self.board, self.changes) = (board_of(&self.level), self.changes + 1);
    }
}

impl EditableBoard for Workbench {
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
        self.is_editing = false;
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.note_cells(removed.population(), added.population());
        self.rearrange(removed, added)
    }

    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let mut board = self.board.clone();
        board.remove(removed)?;
        board.add(&added.words().iter().filter_map(|word| word.within(self.level.board)).collect())?;
        self.store(Level { cells: board.shape_in(Area::EVERYWHERE)?.cells().collect(), ..self.to_solve().clone() });
        Ok(())
    }

    /// The zones, and then the goals.
    fn areas(&self) -> Vec<Area> {
        self.level.zones.iter().copied().chain(self.level.goals.iter().map(|goal| goal.area)).collect()
    }

    fn move_areas(&mut self, moved: &[(usize, Area)]) {
        let mut level = self.to_solve().clone();
        let mut areas: Vec<_> =
            level.zones.iter_mut().chain(level.goals.iter_mut().map(|goal| &mut goal.area)).collect();
        moved.iter().for_each(|&(index, area)| *areas[index] = area);
        self.store(level);
    }
}

pub fn unsolved(level: &Level) -> Level {
    Level { solution: Vec::new(), ..level.clone() }
}

/// On the plane, because a bounded board has its middle at the origin and a level has its corner there.
fn board_of(level: &Level) -> Board {
    Board::with_shape(Surface::Plane, &level.cells.iter().copied().collect()).expect("a level is far within the plane")
}
