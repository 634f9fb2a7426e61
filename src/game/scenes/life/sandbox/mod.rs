//! The Life scene's board, where it started, and the ways back. Every change to it can be undone.

mod editing;
mod version;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::version::DrawingId;
use self::version::Version;
use super::{
    saved::SavedBoard,
    start::{GridChoice, Snapshot, Start},
};
use crate::{
    game::shell::editing::{board::EditableBoard, losses::Losses},
    life::{Area, Board, History, PlaneFull, Rule, Surface, Undoable, Universe},
    pattern::{Notes, library},
    text::counted,
};

#[derive(Resource)]
pub struct Sandbox {
    now: Undoable<Version>,
    history: History,
    revision: u64,
    jumps: u64,
    /// While it runs: whether that began from an empty board.
    run_began_empty: Option<bool>,
    edits: u64,
    /// The generation on show is remembered under another rule than the present one.
    has_other_past: bool,
    losses: Losses<SavedBoard>,
    outgoing: Vec<Outgoing>,
}

/// A drawing that is no longer on the board, on its way to being kept.
pub enum Outgoing {
    /// Another board has taken its place. The sandbox was at this revision.
    Left(DrawingId, u64, SavedBoard),
    /// It goes on with fewer cells, and this is how it was.
    Earlier(SavedBoard),
}

/// Something that the user should be told about a change.
pub type Remark = Option<String>;

impl Default for Sandbox {
    fn default() -> Self {
        let (entry, grid) = (library::named("Pulsar"), GridChoice::FIRST);
        let board = Board::with_shape(grid.surface(), &entry.shape).expect("a grid is never full");
        let (universe, notes) = (Universe::new(board, Rule::LIFE), Arc::new(entry.notes()));
        Self::restored(SavedBoard { universe, start: Start::Library(entry), notes, drawing_file: None })
    }
}

impl Sandbox {
    pub fn restored(saved: SavedBoard) -> Self {
        let now = Version::of(saved, GridChoice::FIRST, DrawingId(0));
        let history = History::starting_at(&now.universe);
        Self {
            now: Undoable::within_budget(now),
            history,
            revision: 0,
            jumps: 0,
            run_began_empty: None,
            edits: 0,
            has_other_past: false,
            losses: default(),
            outgoing: Vec::new(),
        }
    }

    pub fn to_saved(&self) -> SavedBoard {
        self.now.to_saved()
    }

    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn universe(&self) -> &Universe {
        &self.now.universe
    }

    pub fn start(&self) -> &Start {
        &self.now.start
    }

    pub fn notes(&self) -> &Arc<Notes> {
        &self.now.notes
    }

    pub fn grid(&self) -> GridChoice {
        self.now.grid
    }

    pub fn drawing(&self) -> Option<DrawingId> {
        self.now.drawing
    }

    #[cfg(test)]
    pub fn shows_drawing(&self) -> bool {
        self.now.shows_drawing()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Goes up with every change other than a step.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Goes up whenever the whole board is swapped for another, from a different start or a different time.
    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    /// Goes up with every change other than going to another generation.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    pub fn lineage(&self) -> u64 {
        self.now.lineage
    }

    pub fn can_undo(&self) -> bool {
        self.now.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.now.can_redo()
    }

    /// What "fit" shows.
    pub fn home(&self) -> Area {
        self.board().surface().area().unwrap_or_else(|| {
            let bounds = self.board().bounds().unwrap_or_default();
            let least_margin = if self.start().spreading().is_some() { 28 } else { 12 };
            bounds.grown((bounds.width.max(bounds.height) / 20).max(least_margin))
        })
    }

    /// One generation, in this frame. With `may_pack`, a plane that is full becomes a tree instead.
    pub fn step(&mut self, may_pack: bool) -> Result<(), PlaneFull> {
        self.begin_run();
        let from = self.now.universe.generation;
        match self.now.universe.step() {
            Err(PlaneFull::Memory) if may_pack => self.now.universe.board.pack(),
            stepped => stepped.map(|()| self.history.advanced(from, &self.now.universe)),
        }
    }

    /// Takes what the board has become, some generations on.
    pub fn land(&mut self, universe: Universe) {
        self.begin_run();
        self.history.advanced(self.now.universe.generation, &universe);
        self.now.universe = universe;
    }

    /// Call while it is stopped.
    pub fn end_run(&mut self) {
        self.run_began_empty = None;
    }

    /// Takes the cells of a generation that is remembered. The rule stays.
    pub fn recall(&mut self, universe: Universe) {
        self.pin_start();
        self.has_other_past = universe.rule != self.now.universe.rule;
        self.now.universe = Universe { rule: self.now.universe.rule, ..universe };
        (self.revision, self.jumps) = (self.revision + 1, self.jumps + 1);
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.now.universe.rule {
            self.begin_edit();
            self.now.universe.rule = rule;
            self.history.edited(&self.now.universe);
            self.note_change();
        }
    }

    /// Moves the cells to another surface.
    pub fn reshape(&mut self, surface: Surface) -> Result<Remark, PlaneFull> {
        if surface == self.board().surface() {
            return Ok(None);
        }
        let board = Board::with_cells(surface, &self.board().cells())?;
        let lost = self.board().population() - board.population();
        self.note_loss(lost);
        self.replace(Version {
            universe: Universe { board, ..self.now.universe },
            start: self.now.start.clone(),
            notes: self.now.notes.clone(),
            grid: GridChoice::of(surface).unwrap_or(self.now.grid),
            prefers_plane: surface == Surface::Plane,
            drawing: self.now.drawing,
            lineage: self.now.lineage,
        });
        Ok((lost > 0).then(|| format!("{} did not fit on the grid. Undo takes that back.", counted(lost, "cell"))))
    }

    pub fn choose(&mut self, start: Start) -> Result<Remark, PlaneFull> {
        let spreading = start.spreading().filter(|_| !self.now.prefers_plane);
        // The library's names and descriptions hold only under Conway's rule.
        let old_rule = self.now.universe.rule;
        let rule = if matches!(start, Start::Library(_)) { Rule::LIFE } else { old_rule };
        let remark = self.build(start, rule, self.now.prefers_plane || spreading.is_some())?;
        let opened_up = |entry: &library::Entry| {
            format!("{} needs more room, so the grid has grown into an open plane.", entry.name)
        };
        let new_rule =
            (rule != old_rule).then(|| format!("The library is for Conway's Life, so {old_rule} is now {rule}."));
        Ok(spreading.map(opened_up).or(remark).into_iter().chain(new_rule).reduce(|one, other| one + " " + &other))
    }

    pub fn reset(&mut self) -> Result<Remark, PlaneFull> {
        self.pin_start();
        self.build(self.now.start.clone(), self.now.universe.rule, self.board().surface() == Surface::Plane)
    }

    pub fn open(&mut self, saved: SavedBoard) {
        self.replace(Version::of(saved, self.now.grid, DrawingId(self.revision + 1)));
    }

    pub fn undo(&mut self) {
        self.retrace(Undoable::undo);
    }

    pub fn redo(&mut self) {
        self.retrace(Undoable::redo);
    }

    /// Taking back a stroke leaves the generations before it as they were.
    fn retrace(&mut self, change: fn(&mut Undoable<Version>)) {
        let (lineage, past) = (self.now.lineage, *self.history.range().start()..=self.now.universe.generation);
        let before = self.now.clone();
        change(&mut self.now);
        let (then, now) = (before.drawn_population(), self.now.drawn_population());
        if before.drawing != self.now.drawing {
            self.leave(&before);
        } else if now < then {
            self.outgoing.extend(self.losses.add(then - now, || (before.to_saved(), then)).map(Outgoing::Earlier));
        } else if now > then {
            self.losses = Losses::None;
        }
        if self.now.lineage == lineage && past.contains(&self.now.universe.generation) {
            self.history.edited(&self.now.universe);
        } else {
            self.history = History::starting_at(&self.now.universe);
        }
        self.note_jump();
    }

    fn begin_run(&mut self) {
        if std::mem::take(&mut self.has_other_past) {
            self.history.edited(&self.now.universe);
        }
        if self.run_began_empty.is_none() {
            self.run_began_empty = Some(self.is_empty());
            // Undo then leads back to the drawing, and only after that into its strokes. Redo must not be lost for it.
            if self.now.start == Start::AsItStands && !self.can_redo() {
                self.begin_edit();
            }
        }
        self.pin_start();
    }

    /// Call before the board moves on from an edit.
    fn pin_start(&mut self) {
        if self.now.start == Start::AsItStands {
            self.now.start = Start::Drawn(Snapshot::of(&self.now.universe));
        }
    }

    fn build(&mut self, start: Start, rule: Rule, on_plane: bool) -> Result<Remark, PlaneFull> {
        let (mut grid, mut remark) = (self.now.grid, None);
        if let (Start::Library(entry), false) = (&start, on_plane)
            && let Some(grown) = grid.grown_for(entry)
        {
            grid = grown;
            remark = Some(format!(
                "{} needs more room, so the grid has grown to {} x {}.",
                entry.name, grid.width, grid.height
            ));
        }
        let board = Board::with_cells(if on_plane { Surface::Plane } else { grid.surface() }, &start.cells(grid))?;
        let generation = start.snapshot().map_or(0, |snapshot| snapshot.generation);
        let notes = match &start {
            Start::Library(entry) => Arc::new(entry.notes()),
            Start::Soup(_) | Start::Empty => default(),
            Start::Opened(_) | Start::Drawn(_) | Start::AsItStands => self.now.notes.clone(),
        };
        let universe = Universe { board, rule, generation };
        let drawing = self.now.drawing.filter(|_| start.is_drawn());
        self.replace(Version {
            universe,
            start,
            notes,
            grid,
            prefers_plane: self.now.prefers_plane,
            drawing,
            lineage: 0,
        });
        Ok(remark)
    }

    fn replace(&mut self, version: Version) {
        let before = std::mem::replace(&mut *self.now, Version { lineage: self.revision + 1, ..version });
        if before.drawing != self.now.drawing {
            self.leave(&before);
        }
        self.now.remember(before);
        self.history = History::starting_at(&self.now.universe);
        self.note_jump();
    }

    fn note_jump(&mut self) {
        self.note_change();
        (self.jumps, self.run_began_empty) = (self.jumps + 1, None);
    }

    fn note_change(&mut self) {
        (self.revision, self.edits, self.has_other_past) = (self.revision + 1, self.edits + 1, false);
    }

    fn leave(&mut self, version: &Version) {
        self.outgoing.extend(version.drawing.map(|id| Outgoing::Left(id, self.revision, version.to_saved())));
        self.losses = Losses::None;
    }

    fn is_empty(&self) -> bool {
        self.board().words_in(Area::EVERYWHERE).next().is_none()
    }
}
