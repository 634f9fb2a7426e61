//! The Life scene's board, where it started, and the ways back. Every change to it can be undone.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    saved::SavedBoard,
    start::{GridChoice, Snapshot, Start},
};
use crate::{
    game::shell::editing::{board::EditableBoard, losses::Losses},
    life::{Area, Board, History, PlaneFull, Rule, Shape, Surface, Undo, Universe},
    pattern::{Notes, library},
    text::counted,
};

/// Tells one drawing from another, however each is edited and run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawingId(u64);

/// Everything that undo brings back.
#[derive(Clone)]
struct Version {
    universe: Universe,
    start: Start,
    notes: Arc<Notes>,
    grid: GridChoice,
    /// Whether the user asked for the open plane, rather than a gun or a file bringing it along.
    prefers_plane: bool,
    /// `None` until something has been drawn.
    drawing: Option<DrawingId>,
    /// The same through edits and runs, and new for a board that replaces another.
    lineage: u64,
}

impl AsRef<Universe> for Version {
    fn as_ref(&self) -> &Universe {
        &self.universe
    }
}

#[derive(Resource)]
pub struct Sandbox {
    now: Version,
    undo: Undo<Version>,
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
            now,
            undo: default(),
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
        self.undo.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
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
        Ok((lost > 0).then(|| format!("{} did not fit on the grid. Undo brings them back.", counted(lost, "cell"))))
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
        self.retrace(Undo::undo);
    }

    pub fn redo(&mut self) {
        self.retrace(Undo::redo);
    }

    /// Taking back a stroke leaves the generations before it as they were.
    fn retrace(&mut self, change: fn(&mut Undo<Version>, &mut Version)) {
        let (lineage, past) = (self.now.lineage, *self.history.range().start()..=self.now.universe.generation);
        let (before, was_on_show) = (self.now.clone(), self.shows_drawing());
        change(&mut self.undo, &mut self.now);
        let (then, now) = (before.universe.board.population(), self.board().population());
        if before.drawing != self.now.drawing {
            self.leave(&before);
        } else if was_on_show && now < then {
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
        let before = std::mem::replace(&mut self.now, Version { lineage: self.revision + 1, ..version });
        if before.drawing != self.now.drawing {
            self.leave(&before);
        }
        self.undo.remember(before);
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

    /// Whether the board is a drawing as it was drawn, and not what one has become.
    pub fn shows_drawing(&self) -> bool {
        self.now.drawing.is_some()
            && match &self.now.start {
                Start::Drawn(drawn) => drawn.generation == self.now.universe.generation,
                start => *start == Start::AsItStands,
            }
    }

    /// Call before an edit that destroys so many cells.
    fn note_loss(&mut self, lost: u128) {
        if lost > 0 && self.shows_drawing() {
            let now = || (self.now.to_saved(), self.now.universe.board.population());
            self.outgoing.extend(self.losses.add(lost, now).map(Outgoing::Earlier));
        }
    }

    fn is_empty(&self) -> bool {
        self.board().words_in(Area::EVERYWHERE).next().is_none()
    }

    /// An edit makes the board the starting configuration, unless it only disturbs a run of something else.
    fn note_edit(&mut self, may_be_empty: bool) {
        // A drawing that has run stays among the drawings when what it became is edited.
        if self.now.start.is_drawn() && !self.shows_drawing() && self.run_began_empty.is_none() {
            self.leave(&self.now.clone());
            self.now.drawing = None;
        }
        self.note_change();
        self.history.edited(&self.now.universe);
        if matches!(self.now.start, Start::Library(_)) {
            self.now.notes = default();
        }
        let becomes_start = self.run_began_empty != Some(false);
        if becomes_start && may_be_empty && self.is_empty() {
            // What was wiped stays among the drawings.
            self.losses = Losses::None;
            (self.now.start, self.now.drawing, self.now.notes) = (Start::Empty, None, default());
            return;
        }
        if self.now.drawing.is_none() {
            self.now.drawing = Some(DrawingId(self.revision));
        }
        if becomes_start {
            self.now.start = Start::AsItStands;
        }
    }
}

impl EditableBoard for Sandbox {
    fn board(&self) -> &Board {
        &self.now.universe.board
    }

    fn version(&self) -> (u64, u64) {
        (self.revision, self.now.universe.generation)
    }

    fn rule(&self) -> Rule {
        self.now.universe.rule
    }

    fn begin_edit(&mut self) {
        self.undo.remember(self.now.clone());
    }

    fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let lost = u128::from(removed.population());
        if lost == 0 && !added.is_empty() {
            self.losses = Losses::None;
        } else if added.is_empty() && matches!(self.losses, Losses::None) && lost == self.board().population() {
            // It is wiped at one go, so its own file keeps it.
            self.leave(&self.now.clone());
        } else {
            self.note_loss(lost);
        }
        self.rearrange(removed, added)
    }

    /// On a torus the cells wrap round.
    fn rearrange(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let board = &mut self.now.universe.board;
        let is_cut = board.surface().torus().zip(added.bounds()).is_some_and(|(torus, bounds)| !torus.encloses(bounds));
        let wrapped = is_cut.then(|| added.cells().map(|cell| board.wrapped(cell)).collect());
        board.remove(removed)?;
        if let Err(limit) = board.add(wrapped.as_ref().unwrap_or(added)) {
            board.add(removed)?;
            return Err(limit);
        }
        self.note_edit(added.is_empty());
        Ok(())
    }
}

impl Version {
    fn to_saved(&self) -> SavedBoard {
        let Version { universe, start, notes, .. } = self.clone();
        SavedBoard { universe, start, notes, drawing_file: None }
    }

    /// `grid` is remembered if the board is the open plane, and `id` is used if it is a drawing.
    fn of(SavedBoard { universe, start, notes, drawing_file }: SavedBoard, grid: GridChoice, id: DrawingId) -> Self {
        let grid = GridChoice::of(universe.board.surface()).unwrap_or(grid);
        let drawing = (start.is_drawn() || drawing_file.is_some()).then_some(id);
        Self { universe, start, notes, grid, prefers_plane: false, drawing, lineage: 0 }
    }
}
