//! The Life scene's board, where it started, and the ways back. Every change to it can be undone.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    life::{Area, Board, Edges, History, PlaneFull, Rule, Shape, Surface, Undo, Universe},
    pattern::{
        Notes, Pattern,
        library::{self, Entry},
    },
    random,
    text::counted,
};

pub const SOUP_DENSITY: f32 = 0.37;
const FIRST_GRID: GridChoice = GridChoice { width: 20, height: 20, edges: Edges::Wrap };
/// Empty cells that a pattern needs on each side, not to feel the edge. A gun or a methuselah needs more.
const MARGIN: i32 = 3;
const SPREADING_MARGIN: i32 = 60;

/// What Reset goes back to.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Library(&'static Entry),
    /// With its seed.
    Soup(u64),
    Empty,
    Opened(Arc<Pattern>),
}

/// The bounded grid, which is remembered while the open plane is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridChoice {
    pub width: i32,
    pub height: i32,
    pub edges: Edges,
}

impl GridChoice {
    fn surface(self) -> Surface {
        Surface::Bounded { width: self.width, height: self.height, edges: self.edges }
    }
}

/// Everything that undo brings back.
#[derive(Clone)]
struct Version {
    universe: Universe,
    start: Start,
    grid: GridChoice,
    /// Whether the user asked for the open plane, rather than a gun or a file bringing it along.
    prefers_plane: bool,
    /// Whether anything has been drawn since the start.
    is_edited: bool,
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
}

/// Something that the user should be told about a change.
pub type Remark = Option<String>;

impl Default for Sandbox {
    fn default() -> Self {
        let entry = library::named("Pulsar");
        let board = Board::with_shape(FIRST_GRID.surface(), &entry.shape).expect("a grid is never full");
        Self::new(Universe::new(board, Rule::LIFE), Start::Library(entry))
    }
}

impl Sandbox {
    pub fn new(universe: Universe, start: Start) -> Self {
        let grid = grid_of(universe.board.surface()).unwrap_or(FIRST_GRID);
        let history = History::starting_at(&universe);
        Self {
            now: Version { universe, start, grid, prefers_plane: false, is_edited: false },
            undo: default(),
            history,
            revision: 0,
        }
    }

    pub fn universe(&self) -> &Universe {
        &self.now.universe
    }

    pub fn board(&self) -> &Board {
        &self.now.universe.board
    }

    pub fn start(&self) -> &Start {
        &self.now.start
    }

    pub fn grid(&self) -> GridChoice {
        self.now.grid
    }

    pub fn is_edited(&self) -> bool {
        self.now.is_edited
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Goes up with every change other than a step.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        self.undo.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
    }

    pub fn notes(&self) -> Notes {
        match &self.now.start {
            Start::Opened(pattern) => pattern.notes.clone(),
            Start::Library(entry) if !self.now.is_edited => {
                Notes { name: Some(entry.name.clone()), comments: vec![entry.about.clone()] }
            }
            _ => Notes::default(),
        }
    }

    /// What "fit" shows.
    pub fn home(&self) -> Area {
        self.board().surface().area().unwrap_or_else(|| {
            let bounds = self.board().bounds().unwrap_or_default();
            let is_about_to_spread = matches!(self.start(), Start::Library(entry) if entry.kind.spreads());
            bounds.grown((bounds.width.max(bounds.height) / 20).max(if is_about_to_spread { 28 } else { 12 }))
        })
    }

    pub fn step(&mut self) -> Result<(), PlaneFull> {
        self.now.universe.step()?;
        self.history.stepped(&self.now.universe);
        Ok(())
    }

    /// Returns whether that generation is still remembered.
    pub fn seek(&mut self, generation: u64) -> bool {
        let Some(universe) = self.history.at(generation) else { return false };
        self.now.universe = universe;
        self.revision += 1;
        true
    }

    /// Starts an edit that one undo takes back, however often it is amended.
    pub fn begin_edit(&mut self) {
        self.undo.remember(self.now.clone());
    }

    /// Kills some cells and then brings others to life, or does neither. On a torus they wrap round.
    pub fn amend(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        let board = &mut self.now.universe.board;
        let fits = |grid: Area| added.bounds().is_none_or(|bounds| bounds.intersection(grid) == bounds);
        let is_cut = board.surface().edges() == Some(Edges::Wrap) && !board.surface().area().is_some_and(fits);
        let wrapped = is_cut.then(|| added.cells().map(|cell| board.wrapped(cell)).collect());
        board.remove(removed);
        if let Err(limit) = board.add(wrapped.as_ref().unwrap_or(added)) {
            board.add(removed)?;
            return Err(limit);
        }
        self.now.is_edited = true;
        self.history.edited(&self.now.universe);
        self.revision += 1;
        Ok(())
    }

    pub fn edit(&mut self, removed: &Shape, added: &Shape) -> Result<(), PlaneFull> {
        self.begin_edit();
        self.amend(removed, added)
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.now.universe.rule {
            self.begin_edit();
            self.now.universe.rule = rule;
            self.history.edited(&self.now.universe);
            self.revision += 1;
        }
    }

    /// Moves the cells to another surface.
    pub fn reshape(&mut self, surface: Surface) -> Result<Remark, PlaneFull> {
        if surface == self.board().surface() {
            return Ok(None);
        }
        let board = Board::with_shape(surface, &self.board().shape())?;
        let lost = self.board().population() - board.population();
        self.replace(Version {
            universe: Universe { board, ..self.now.universe },
            start: self.now.start.clone(),
            grid: grid_of(surface).unwrap_or(self.now.grid),
            prefers_plane: surface == Surface::Plane,
            is_edited: self.now.is_edited,
        });
        Ok((lost > 0).then(|| format!("{} did not fit on the grid. Undo brings them back.", counted(lost, "cell"))))
    }

    pub fn choose(&mut self, start: Start) -> Result<Remark, PlaneFull> {
        let spreading = match start {
            Start::Library(entry) if entry.kind.spreads() && !self.now.prefers_plane => Some(entry),
            _ => None,
        };
        let remark = self.build(start, self.now.prefers_plane || spreading.is_some())?;
        Ok(spreading
            .map(|entry| format!("{} needs more room, so the grid has grown into an open plane.", entry.name))
            .or(remark))
    }

    pub fn reset(&mut self) -> Result<Remark, PlaneFull> {
        self.build(self.now.start.clone(), self.board().surface() == Surface::Plane)
    }

    pub fn open(&mut self, universe: Universe, notes: Notes) {
        let start = Start::Opened(Arc::new(Pattern::of(&universe, notes)));
        let grid = grid_of(universe.board.surface()).unwrap_or(self.now.grid);
        self.replace(Version { universe, start, grid, prefers_plane: false, is_edited: false });
    }

    pub fn undo(&mut self) {
        self.undo.undo(&mut self.now);
        self.begin_history();
    }

    pub fn redo(&mut self) {
        self.undo.redo(&mut self.now);
        self.begin_history();
    }

    fn build(&mut self, start: Start, on_plane: bool) -> Result<Remark, PlaneFull> {
        let (mut grid, mut remark) = (self.now.grid, None);
        let made;
        let (shape, generation) = match &start {
            Start::Library(entry) => (&entry.shape, 0),
            Start::Opened(pattern) => (&pattern.shape, pattern.generation),
            Start::Empty => (&Shape::default(), 0),
            Start::Soup(seed) => {
                made =
                    Shape::soup(Area::centred(grid.width, grid.height), SOUP_DENSITY, &mut random::stream(*seed, &[]));
                (&made, 0)
            }
        };
        if let (Start::Library(entry), false) = (&start, on_plane) {
            let needed =
                shape.bounds().unwrap_or_default().grown(if entry.kind.spreads() { SPREADING_MARGIN } else { MARGIN });
            if needed.width > grid.width || needed.height > grid.height {
                let side = needed.width.max(needed.height);
                (grid.width, grid.height) = (grid.width.max(side), grid.height.max(side));
                remark = Some(format!(
                    "{} needs more room, so the grid has grown to {} x {}.",
                    entry.name, grid.width, grid.height
                ));
            }
        }
        let board = Board::with_shape(if on_plane { Surface::Plane } else { grid.surface() }, shape)?;
        let universe = Universe { board, rule: self.now.universe.rule, generation };
        self.replace(Version { universe, start, grid, prefers_plane: self.now.prefers_plane, is_edited: false });
        Ok(remark)
    }

    fn replace(&mut self, version: Version) {
        self.undo.remember(std::mem::replace(&mut self.now, version));
        self.begin_history();
    }

    fn begin_history(&mut self) {
        self.history = History::starting_at(&self.now.universe);
        self.revision += 1;
    }
}

fn grid_of(surface: Surface) -> Option<GridChoice> {
    match surface {
        Surface::Plane => None,
        Surface::Bounded { width, height, edges } => Some(GridChoice { width, height, edges }),
    }
}
