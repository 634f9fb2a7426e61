//! The Life scene's board, where it started, and the ways back. Every change to it can be undone.

mod editing;
mod state;

use std::sync::Arc;

use bevy::prelude::*;

use self::state::SandboxState;
use super::{
    saved::SavedBoard,
    start::{BoardKind, DrawingId, FirstBoard, GridChoice, Snapshot, Start},
};
use crate::{
    game::shell::editing::{board::EditableBoard, losses::Losses},
    life::{Area, Automaton, Board, History, PlaneFull, Rule, Surface, Undoable, Universe},
    pattern::Notes,
    text::counted,
};

#[derive(Resource)]
pub struct Sandbox {
    now: Undoable<SandboxState>,
    history: History,
    run: RunState,
    changes: ChangeCounts,
    /// Whether the board was rewound to a generation that the history holds under another rule than the present one.
    history_has_other_rule: bool,
    losses: Losses<SavedBoard>,
    to_keep: Vec<DrawingToKeep>,
}

/// Decides whether an edit makes the board the new starting configuration.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RunState {
    Stopped,
    /// An edit only disturbs the run, and Reset goes back to where the run began.
    Running,
    /// An edit becomes the start, as it does when stopped, because the run began with no cells to go back to.
    RunningFromEmpty,
}

/// Counts each kind of change but steps, so that what is worked out from the board can tell when it is out of date.
#[derive(Clone, Copy, Default)]
pub struct ChangeCounts {
    /// Changes to some cells or to the rule.
    edits: u64,
    /// Moves to a remembered generation.
    rewinds: u64,
    /// Swaps of the whole board, as by Reset, Open or Undo.
    replacements: u64,
}

impl ChangeCounts {
    pub fn all(self) -> u64 {
        self.edits + self.rewinds + self.replacements
    }

    pub fn except_edits(self) -> u64 {
        self.rewinds + self.replacements
    }

    pub fn except_rewinds(self) -> u64 {
        self.edits + self.replacements
    }
}

/// A drawing that is no longer on the board, and waits to be written among Your drawings.
pub enum DrawingToKeep {
    /// Another board took the drawing's place when the sandbox was at this revision.
    Replaced { id: DrawingId, revision: u64, saved: SavedBoard },
    /// Edits have destroyed much of the drawing on the board, and this is how it was before them.
    BeforeLosses(SavedBoard),
}

impl Sandbox {
    pub fn showing(FirstBoard { entry, surface, .. }: FirstBoard) -> Self {
        let board = Board::with_shape(surface, &entry.shape).expect("the library's patterns are small");
        let (universe, kind) = (Universe::new(board, Rule::LIFE), BoardKind::Pattern(Start::Library(entry)));
        Self::restored(SavedBoard { universe, kind, notes: Arc::new(entry.notes()), drawing_file: None })
    }

    pub fn restored(saved: SavedBoard) -> Self {
        Self {
            history: History::starting_at(&saved.universe),
            now: Undoable::within_budget(SandboxState::of(saved, GridChoice::FIRST)),
            run: RunState::Stopped,
            changes: default(),
            history_has_other_rule: false,
            losses: default(),
            to_keep: Vec::new(),
        }
    }

    pub fn to_saved(&self) -> SavedBoard {
        self.now.to_saved()
    }

    pub fn take_drawings_to_keep(&mut self) -> Vec<DrawingToKeep> {
        std::mem::take(&mut self.to_keep)
    }

    pub fn universe(&self) -> &Universe {
        &self.now.universe
    }

    pub fn kind(&self) -> &BoardKind {
        &self.now.kind
    }

    pub fn notes(&self) -> &Arc<Notes> {
        &self.now.notes
    }

    pub fn grid(&self) -> GridChoice {
        self.now.grid
    }

    pub fn drawing(&self) -> Option<DrawingId> {
        self.now.kind.drawing()
    }

    #[cfg(test)]
    pub fn shows_drawing(&self) -> bool {
        self.now.shows_drawing()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn changes(&self) -> ChangeCounts {
        self.changes
    }

    /// Goes up with every change other than a step.
    pub fn revision(&self) -> u64 {
        self.changes.all()
    }

    pub fn board_id(&self) -> u64 {
        self.now.board_id
    }

    pub fn can_undo(&self) -> bool {
        self.now.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.now.can_redo()
    }

    /// Returns the area that Fit shows.
    pub fn area_to_fit(&self) -> Area {
        self.board().surface().area().unwrap_or_else(|| {
            let bounds = self.board().bounds().unwrap_or_default();
            // Under the other kinds of rule, a small pattern is usually the seed of something large.
            let spreads = self.kind().start().and_then(Start::spreading).is_some() || self.rule().live_rule().is_none();
            let least_margin = if spreads { 28 } else { 12 };
            bounds.grown((bounds.width.max(bounds.height) / 20).max(least_margin))
        })
    }

    /// Steps one generation. With `may_pack`, a plane that is full becomes a tree instead of failing.
    pub fn step(&mut self, may_pack: bool) -> Result<(), PlaneFull> {
        self.begin_run();
        let from = self.now.universe.generation;
        match self.now.universe.step() {
            Err(PlaneFull::Memory | PlaneFull::StateMemory)
                if may_pack && self.board().surface() == Surface::Plane && self.rule().has_hashlife() =>
            {
                self.now.universe.board.pack()
            }
            stepped => stepped.map(|()| self.history.advanced(from, &self.now.universe)),
        }
    }

    /// Takes a later generation of the board, which a leap has worked out.
    pub fn advance_to(&mut self, universe: Universe) {
        self.begin_run();
        self.history.advanced(self.now.universe.generation, &universe);
        self.now.universe = universe;
    }

    pub fn end_run(&mut self) {
        self.run = RunState::Stopped;
    }

    /// Takes the cells of a remembered generation, and keeps the present rule.
    pub fn rewind_to(&mut self, universe: Universe) {
        self.snapshot_drawing();
        self.history_has_other_rule = universe.rule != self.now.universe.rule;
        self.now.universe = match self.history_has_other_rule {
            true => universe.with_rule(self.rule().clone()).unwrap_or(universe),
            false => universe,
        };
        self.changes.rewinds += 1;
    }

    /// Runs the cells under another rule, and moves them to `surface`. Returns a notice if some had to go.
    pub fn set_rule(&mut self, rule: Automaton, surface: Surface) -> Result<Option<String>, PlaneFull> {
        rule.check_surface(surface)?;
        if rule == *self.rule() {
            return self.reshape(surface);
        }
        let universe = self.now.universe.with_rule(rule)?;
        let lost = self.board().population() - universe.board.population();
        let notice = (lost > 0).then(|| {
            let cells = counted(lost, if self.rule().has_marks() { "marked cell" } else { "cell" });
            format!("{} has no state for {cells}, now erased. Undo takes that back.", universe.rule)
        });
        if surface != self.board().surface() {
            return Ok(self.move_to(universe, surface)?.or(notice));
        }
        self.note_loss(lost);
        self.begin_edit();
        self.now.universe = universe;
        self.note_edit();
        Ok(notice)
    }

    /// Moves the cells to another surface. Returns a notice for the user if some did not fit.
    pub fn reshape(&mut self, surface: Surface) -> Result<Option<String>, PlaneFull> {
        if surface == self.board().surface() {
            return Ok(None);
        }
        self.rule().check_surface(surface)?;
        self.move_to(self.now.universe.clone(), surface)
    }

    fn move_to(&mut self, universe: Universe, surface: Surface) -> Result<Option<String>, PlaneFull> {
        let board = Board::with_cells(surface, &universe.board.cells())?;
        let lost = universe.board.population() - board.population();
        self.note_loss(self.board().population() - board.population());
        self.replace(SandboxState {
            universe: Universe { board, ..universe },
            kind: self.kind().clone(),
            notes: self.now.notes.clone(),
            grid: GridChoice::of(surface).unwrap_or(self.now.grid),
            prefers_plane: surface == Surface::Plane,
            ..*self.now
        });
        Ok((lost > 0).then(|| format!("{} did not fit on the grid. Undo takes that back.", counted(lost, "cell"))))
    }

    /// Replaces the board with a start. Returns a notice for the user if the grid or the rule had to change.
    pub fn choose(&mut self, start: Start) -> Result<Option<String>, PlaneFull> {
        let spreading = start.spreading().filter(|_| !self.now.prefers_plane);
        // The library's names and descriptions hold only under Conway's rule.
        let old_rule = self.rule().clone();
        let needs_life = matches!(start, Start::Library(_)) && old_rule.live_rule() != Some(Rule::LIFE);
        let rule = if needs_life { Automaton::LIFE } else { old_rule.clone() };
        let was_plane = self.board().surface() == Surface::Plane;
        let is_another_soup = matches!((&start, self.kind().start()), (Start::Soup(_), Some(Start::Soup(_))));
        let on_plane = if is_another_soup { was_plane } else { self.now.prefers_plane || spreading.is_some() };
        let grown = self.build(start, rule.clone(), on_plane && rule.check_surface(Surface::Plane).is_ok())?;
        let opened_up = spreading
            .filter(|_| !was_plane)
            .map(|entry| format!("{} needs more room, so the grid has grown into an open plane.", entry.name));
        let new_rule =
            (rule != old_rule).then(|| format!("The library is for Conway's Life, so {old_rule} is now {rule}."));
        Ok(opened_up.or(grown).into_iter().chain(new_rule).reduce(|one, other| one + " " + &other))
    }

    /// Goes back to the start. Returns a notice for the user if the grid had to grow.
    pub fn reset(&mut self) -> Result<Option<String>, PlaneFull> {
        let (rule, surface) = (self.rule().clone(), self.board().surface());
        let (id, drawn) = match self.kind().clone() {
            BoardKind::Pattern(start) | BoardKind::EditedPattern(_, start) => {
                return self.build(start, rule, surface == Surface::Plane);
            }
            BoardKind::Drawing(id) => (id, Snapshot::of(&self.now.universe)),
            BoardKind::DrawingRun(id, drawn) => (id, drawn),
        };
        self.now.kind = BoardKind::DrawingRun(id, drawn.clone());
        let universe = Universe {
            board: Board::with_cells(surface, &drawn.cells_under(&rule))?,
            rule,
            generation: drawn.generation,
        };
        self.replace(SandboxState { universe, kind: self.kind().clone(), notes: self.now.notes.clone(), ..*self.now });
        Ok(None)
    }

    pub fn open(&mut self, saved: SavedBoard) {
        self.replace(SandboxState::of(saved, self.now.grid));
    }

    pub fn undo(&mut self) {
        self.undo_or_redo(Undoable::undo);
    }

    pub fn redo(&mut self) {
        self.undo_or_redo(Undoable::redo);
    }

    fn undo_or_redo(&mut self, step: fn(&mut Undoable<SandboxState>)) {
        let before = self.now.clone();
        step(&mut self.now);
        let (then, now) = (before.drawn_population(), self.now.drawn_population());
        if before.kind.drawing() != self.drawing() {
            self.keep_drawing(before.to_saved());
        } else if now < then {
            let whole = self.losses.add(then - now, || (before.to_saved(), then));
            self.to_keep.extend(whole.map(DrawingToKeep::BeforeLosses));
        } else if now > then {
            self.losses = Losses::None;
        }
        // Taking back a stroke leaves the generations before it in the history.
        let past = *self.history.range().start()..=before.universe.generation;
        if self.now.board_id == before.board_id && past.contains(&self.now.universe.generation) {
            self.history.edited(&self.now.universe);
        } else {
            self.history = History::starting_at(&self.now.universe);
        }
        self.note_replacement();
    }

    fn begin_run(&mut self) {
        if std::mem::take(&mut self.history_has_other_rule) {
            self.history.edited(&self.now.universe);
        }
        if self.run == RunState::Stopped {
            self.run = if self.is_empty() { RunState::RunningFromEmpty } else { RunState::Running };
            // Make the run an undo step, so that Undo first leads back to the drawing, unless that would clear Redo.
            if matches!(self.kind(), BoardKind::Drawing(_)) && !self.can_redo() {
                self.begin_edit();
            }
        }
        self.snapshot_drawing();
    }

    /// Copies a drawing for Reset to go back to. Call this before the board leaves the generation that was drawn.
    fn snapshot_drawing(&mut self) {
        if let BoardKind::Drawing(id) = self.now.kind {
            self.now.kind = BoardKind::DrawingRun(id, Snapshot::of(&self.now.universe));
        }
    }

    /// Replaces the board with a ready-made start. Returns a notice for the user if the grid had to grow.
    fn build(&mut self, start: Start, rule: Automaton, on_plane: bool) -> Result<Option<String>, PlaneFull> {
        let (mut grid, mut notice) = (self.now.grid, None);
        if let Some((name, needed)) = start.room_needed().filter(|_| !on_plane)
            && let Some(grown @ GridChoice { width, height, .. }) = grid.grown_for(needed)
        {
            grid = grown;
            notice = Some(format!("{name} needs more room, so the grid has grown to {width} x {height}."));
        }
        let surface = match self.board().surface() {
            _ if on_plane => Surface::Plane,
            joined @ Surface::Joined(_) => joined.resized(grid.width, grid.height),
            _ => grid.surface(),
        };
        let board = Board::with_cells(surface, &start.cells(grid, &rule))?;
        let (generation, notes) = match &start {
            Start::Library(entry) => (0, Arc::new(entry.notes())),
            Start::Soup(_) | Start::Empty => (0, default()),
            Start::Opened(snapshot) => (snapshot.generation, self.now.notes.clone()),
        };
        let universe = Universe { board, rule, generation };
        self.replace(SandboxState { universe, kind: BoardKind::Pattern(start), notes, grid, ..*self.now });
        Ok(notice)
    }

    fn replace(&mut self, state: SandboxState) {
        if state.kind.drawing() != self.drawing() {
            self.keep_drawing(self.to_saved());
        }
        self.note_replacement();
        self.history = History::starting_at(&state.universe);
        self.now.set(SandboxState { board_id: self.changes.replacements, ..state });
    }

    fn note_replacement(&mut self) {
        self.changes.replacements += 1;
        (self.run, self.history_has_other_rule) = (RunState::Stopped, false);
    }

    fn note_edit(&mut self) {
        self.changes.edits += 1;
        self.history.edited(&self.now.universe);
        self.history_has_other_rule = false;
    }

    /// Call this before an edit that destroys `lost` cells. Once a drawing has lost many, it is kept as it was.
    fn note_loss(&mut self, lost: u128) {
        if lost > 0 && self.now.shows_drawing() {
            let whole = self.losses.add(lost, || (self.now.to_saved(), self.now.universe.board.population()));
            self.to_keep.extend(whole.map(DrawingToKeep::BeforeLosses));
        }
    }

    /// Queues a board that is about to go for Your drawings, unless it is an unedited pattern.
    fn keep_drawing(&mut self, saved: SavedBoard) {
        let revision = self.revision();
        self.to_keep.extend(saved.kind.drawing().map(|id| DrawingToKeep::Replaced { id, revision, saved }));
        self.losses = Losses::None;
    }

    fn is_empty(&self) -> bool {
        self.board().words_in(Area::EVERYWHERE).next().is_none()
    }
}
