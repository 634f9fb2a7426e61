//! What the board is and what Reset goes back to, and the grid that it is built on.

use std::{
    borrow::Cow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use bevy::prelude::{Event, Resource};

use crate::{
    game::shell::editing::hand::SOUP_DENSITY,
    life::{Area, Automaton, Edges, Joining, LiveCells, Soup, Surface, Symmetry, Universe},
    pattern::library::{self, Entry},
};

/// The empty cells that a pattern needs on each side, so that the edge does not affect it.
const MARGIN: i64 = 3;
/// The margin for a gun or a methuselah.
const SPREADING_MARGIN: i64 = 60;

/// What the scene opens on, where there is no kept board.
#[derive(Resource, Clone, Copy)]
pub struct FirstBoard {
    pub entry: &'static Entry,
    pub surface: Surface,
    pub runs: bool,
}

impl Default for FirstBoard {
    fn default() -> Self {
        Self { entry: library::named("Mandala"), surface: Surface::Plane, runs: true }
    }
}

#[cfg(test)]
impl FirstBoard {
    /// A small board that stands still, for tests to draw on.
    pub fn pulsar() -> Self {
        Self { entry: library::named("Pulsar"), surface: GridChoice::FIRST.surface(), runs: false }
    }
}

#[derive(Event, Clone, Debug)]
pub enum BoardCommand {
    Choose(Start),
    Reshape(Surface),
    /// The board keeps its surface, unless this one is another than the open plane.
    SetRule(Automaton, Surface),
}

/// Whether the board is a ready-made pattern, a drawing or a run of one. Each kind with an id is kept in Your drawings.
#[derive(Clone, Debug)]
pub enum BoardKind {
    /// A ready-made start, or a run of it, that has not been edited.
    Pattern(Start),
    /// A pattern that was edited while it ran. Reset still goes back to the pattern.
    EditedPattern(DrawingId, Start),
    /// An edited board that has not run since. It is its own start, because a copy at every stroke would be slow.
    Drawing(DrawingId),
    /// A drawing that has been run or reset. Reset goes back to the snapshot.
    DrawingRun(DrawingId, Arc<Snapshot>),
}

/// A starting configuration that the user did not draw.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Library(&'static Entry),
    Soup(RandomSoup),
    Empty,
    /// A file, a paste or a duel's position.
    Opened(Arc<Snapshot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomSoup {
    /// The side of a square. With none, the soup fills the grid, whatever size that has by then.
    pub size: Option<u64>,
    pub soup: Soup,
}

impl RandomSoup {
    pub fn plain(seed: u64) -> Self {
        let density = (100.0 * SOUP_DENSITY).round() as u64;
        Self { size: None, soup: Soup { density, symmetry: Symmetry::None, seed } }
    }
}

/// Tells one drawing from another, however each is edited and run. It is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawingId(u64);

impl DrawingId {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Debug, PartialEq)]
pub struct Snapshot {
    pub cells: LiveCells,
    pub generation: u64,
    /// Whether the states above 1 are those of a `History` or `Super` rule.
    pub has_marks: bool,
}

impl Snapshot {
    pub fn of(universe: &Universe) -> Arc<Self> {
        Arc::new(Self {
            cells: universe.board.cells(),
            generation: universe.generation,
            has_marks: universe.rule.has_marks(),
        })
    }

    /// The cells as a rule has them, which may not be the one that they were drawn under.
    pub fn cells_under(&self, rule: &Automaton) -> Cow<'_, LiveCells> {
        self.cells.map_states(|state| rule.adopt(state, self.has_marks))
    }
}

impl BoardKind {
    pub fn drawing(&self) -> Option<DrawingId> {
        match *self {
            Self::Pattern(_) => None,
            Self::EditedPattern(id, _) | Self::Drawing(id) | Self::DrawingRun(id, _) => Some(id),
        }
    }

    /// Returns the ready-made start that Reset goes back to, or `None` if it goes back to a drawing.
    pub fn start(&self) -> Option<&Start> {
        match self {
            Self::Pattern(start) | Self::EditedPattern(_, start) => Some(start),
            Self::Drawing(_) | Self::DrawingRun(..) => None,
        }
    }

    /// Returns the kind after an edit that leaves the start as it is.
    pub fn edited(&self) -> Self {
        match self {
            Self::Pattern(start) => Self::EditedPattern(DrawingId::unique(), start.clone()),
            other => other.clone(),
        }
    }
}

impl Start {
    /// Returns the library's entry, if it throws off gliders.
    pub fn spreading(&self) -> Option<&'static Entry> {
        match *self {
            Start::Library(entry) if entry.kind.spreads() => Some(entry),
            _ => None,
        }
    }

    /// Returns the start's name and the area that it needs, unless it suits any grid.
    pub fn room_needed(&self) -> Option<(&'static str, Area)> {
        match *self {
            Start::Library(entry) => {
                let margin = if entry.kind.spreads() { SPREADING_MARGIN } else { MARGIN };
                Some((&entry.name, entry.shape.bounds()?.grown(margin)))
            }
            Start::Soup(RandomSoup { size: Some(side), .. }) => {
                Some(("The soup", Area::centred(side as i64, side as i64)))
            }
            _ => None,
        }
    }

    pub fn cells(&self, grid: GridChoice, rule: &Automaton) -> Cow<'_, LiveCells> {
        match self {
            Start::Library(entry) => Cow::Owned(entry.shape.clone().into()),
            Start::Opened(snapshot) => snapshot.cells_under(rule),
            Start::Empty => Cow::default(),
            Start::Soup(RandomSoup { size, soup }) => {
                let (width, height) = size.map_or((grid.width, grid.height), |side| (side as i64, side as i64));
                Cow::Owned(rule.with_random_states(soup.fill(Area::centred(width, height), &[]), soup.seed).into())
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
            Surface::Joined(Joining { width, height, .. }) => {
                let finite = |side: i64| if side == 0 { width.max(height) } else { side };
                Some(Self { width: finite(width), height: finite(height), edges: Edges::Wrap })
            }
            Surface::Bounded { width, height, edges } => Some(Self { width, height, edges }),
        }
    }

    pub fn surface(self) -> Surface {
        Surface::Bounded { width: self.width, height: self.height, edges: self.edges }
    }

    /// Returns a grid with room for an area, or `None` if this one has room already.
    pub fn grown_for(self, needed: Area) -> Option<Self> {
        let side = needed.width.max(needed.height);
        let is_cramped = needed.width > self.width || needed.height > self.height;
        is_cramped.then(|| Self { width: self.width.max(side), height: self.height.max(side), ..self })
    }
}
