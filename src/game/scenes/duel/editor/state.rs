//! The arena being made.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    campaign::Scenario,
    duel::{Arena, Side, Terrain},
    game::shell::editing::{
        board::EditableBoard,
        drafts::{DraftHistory, DraftId, DraftsToKeep, UndoStep},
    },
    life::{Area, Board, PlaneFull, Shape, Surface},
    text::sentence,
};

/// Every scenario in its history can be laid out, though it may not be playable.
#[derive(Resource)]
pub struct ArenaEditor {
    history: DraftHistory<Scenario>,
    arena: Arena,
    /// The terrain, for the tools.
    board: Board,
    changes: u64,
    pub to_keep: DraftsToKeep<Scenario>,
}

impl ArenaEditor {
    pub fn new(scenario: Scenario) -> Self {
        let (arena, board) = lay_out(&scenario);
        Self { history: DraftHistory::new(scenario), arena, board, changes: 0, to_keep: default() }
    }

    pub fn scenario(&self) -> &Scenario {
        self.history.now()
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn draft(&self) -> DraftId {
        self.history.id()
    }

    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [self.history.can_undo(), self.history.can_redo()]
    }

    /// Begins another draft. It needs no saving until it is changed.
    pub fn open(&mut self, scenario: Scenario) {
        self.history.open(scenario);
        self.refresh();
    }

    /// Changes the arena as a part of the edit that was last begun. A change that would break a limit is refused.
    pub fn go_on_changing(&mut self, change: impl FnOnce(&mut Scenario)) -> Result<(), String> {
        let mut scenario = self.scenario().clone();
        change(&mut scenario);
        scenario.arena()?;
        if self.history.set(scenario) {
            self.note_change();
        }
        Ok(())
    }

    pub fn step(&mut self, step: UndoStep) {
        let then = self.population();
        let Some(before) = self.history.step(step) else { return self.refresh() };
        self.note_change();
        let (removed, added) = (then.saturating_sub(self.population()), self.population().saturating_sub(then));
        self.to_keep.note_cells(self.history.id(), removed, added, || (before, then.into()));
    }

    fn population(&self) -> u64 {
        self.board.population() as u64
    }

    fn note_change(&mut self) {
        self.refresh();
        self.to_keep.note_change(self.draft(), self.scenario().clone());
    }

    fn refresh(&mut self) {
        ((self.arena, self.board), self.changes) = (lay_out(self.scenario()), self.changes + 1);
    }
}

impl EditableBoard for ArenaEditor {
    fn board(&self) -> &Board {
        &self.board
    }

    fn version(&self) -> (u64, u64) {
        (self.changes, 0)
    }

    fn extent(&self) -> Area {
        self.arena.board()
    }

    fn whole(&self) -> Option<Area> {
        Some(self.extent())
    }

    fn begin_edit(&mut self) {
        self.history.begin_edit();
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let before = || (self.history.now().clone(), self.board.population());
        self.to_keep.note_cells(self.history.id(), removed.population(), added.population(), before);
        self.rearrange(removed, added)
    }

    /// What is drawn is one pattern. Any other kind, such as a machine, stays itself until it loses a cell.
    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let board = self.extent();
        let mut cells: BTreeSet<_> = self.board.shape_in(board)?.without(removed).cells().collect();
        cells.extend(added.words().iter().filter_map(|word| word.within(board)).flat_map(|word| word.cells()));
        let mut terrain = self.scenario().terrain.clone();
        terrain.retain(|pattern| {
            let own = pattern.cells(board).unwrap_or_default();
            let stays = Some(pattern) != Terrain::spared(&own.iter().copied().collect()).as_ref()
                && own.iter().all(|cell| cells.contains(cell));
            own.iter().filter(|_| stays).for_each(|cell| _ = cells.remove(cell));
            stays
        });
        terrain.extend(Terrain::spared(&cells.into_iter().collect()));
        // Only an arena that already has the most patterns can refuse this.
        let _ = self.go_on_changing(|scenario| scenario.terrain = terrain);
        Ok(())
    }

    /// Returns the left side's cores, and then the right's.
    fn areas(&self) -> Vec<Area> {
        Side::BOTH.into_iter().flat_map(|side| &self.arena.base(side).cores).map(|core| core.area).collect()
    }

    /// A core keeps its depth, and stops where it would come too near to another.
    fn move_areas(&mut self, moved: &[(usize, Area)]) {
        let _ = self.go_on_changing(|Scenario { left, right, .. }| {
            let mut rows: Vec<_> = left.cores.iter_mut().chain(&mut right.cores).collect();
            moved.iter().for_each(|&(index, area)| *rows[index] = area.y);
        });
    }
}

fn lay_out(scenario: &Scenario) -> (Arena, Board) {
    let arena = scenario.arena().expect("only what can be laid out comes into the editor");
    let cells = arena.neutral_cells().cells_in(arena.board()).collect();
    (arena, Board::with_shape(Surface::Plane, &cells).expect("an arena is far within the plane"))
}

/// A limit's message quotes the field of a file, which in the editor is just a word.
pub fn in_plain_words(problem: impl ToString) -> String {
    sentence(problem.to_string().replace('"', ""))
}
