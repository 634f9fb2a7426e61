//! The starting configuration, which Reset goes back to, and the grid that it is built on.

use std::{borrow::Cow, sync::Arc};

use crate::{
    game::shell::editing::hand::SOUP_DENSITY,
    life::{Area, Edges, LiveCells, Shape, Surface, Universe},
    pattern::library::Entry,
    random,
};

/// Empty cells that a pattern needs on each side, not to feel the edge. A gun or a methuselah needs more.
const MARGIN: i64 = 3;
const SPREADING_MARGIN: i64 = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Library(&'static Entry),
    /// With its seed.
    Soup(u64),
    Empty,
    /// A file, a paste or a duel's position.
    Opened(Arc<Snapshot>),
    /// An edited board, as it was when the run began.
    Drawn(Arc<Snapshot>),
    /// An edited board that has not run since. Copying it at every stroke would be slow.
    AsItStands,
}

#[derive(Debug, PartialEq)]
pub struct Snapshot {
    pub cells: LiveCells,
    pub generation: u64,
}

impl Snapshot {
    pub fn of(universe: &Universe) -> Arc<Self> {
        Arc::new(Self { cells: universe.board.cells(), generation: universe.generation })
    }
}

impl Start {
    pub fn is_drawn(&self) -> bool {
        matches!(self, Start::Drawn(_) | Start::AsItStands)
    }

    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        match self {
            Start::Opened(snapshot) | Start::Drawn(snapshot) => Some(snapshot),
            _ => None,
        }
    }

    /// The library's entry, if it throws off gliders.
    pub fn spreading(&self) -> Option<&'static Entry> {
        match *self {
            Start::Library(entry) if entry.kind.spreads() => Some(entry),
            _ => None,
        }
    }

    /// [`Start::AsItStands`] has none of its own.
    pub fn cells(&self, grid: GridChoice) -> Cow<'_, LiveCells> {
        match self {
            Start::Library(entry) => Cow::Owned(entry.shape.clone().into()),
            Start::Opened(snapshot) | Start::Drawn(snapshot) => Cow::Borrowed(&snapshot.cells),
            Start::Empty | Start::AsItStands => Cow::default(),
            Start::Soup(seed) => {
                let area = Area::centred(grid.width, grid.height);
                Cow::Owned(Shape::soup(area, SOUP_DENSITY, &mut random::stream(*seed, &[])).into())
            }
        }
    }
}

/// The bounded grid, which is remembered while the open plane is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridChoice {
    pub width: i64,
    pub height: i64,
    pub edges: Edges,
}

impl GridChoice {
    pub const FIRST: Self = Self { width: 20, height: 20, edges: Edges::Wrap };

    pub fn of(surface: Surface) -> Option<Self> {
        match surface {
            Surface::Plane => None,
            Surface::Bounded { width, height, edges } => Some(Self { width, height, edges }),
        }
    }

    pub fn surface(self) -> Surface {
        Surface::Bounded { width: self.width, height: self.height, edges: self.edges }
    }

    /// `None` if the entry has room already.
    pub fn grown_for(self, entry: &Entry) -> Option<Self> {
        let margin = if entry.kind.spreads() { SPREADING_MARGIN } else { MARGIN };
        let needed = entry.shape.bounds().unwrap_or_default().grown(margin);
        let side = needed.width.max(needed.height);
        let is_cramped = needed.width > self.width || needed.height > self.height;
        is_cramped.then(|| Self { width: self.width.max(side), height: self.height.max(side), ..self })
    }
}
