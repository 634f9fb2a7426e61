//! Either board behind one interface, in Golly's coordinates: a bounded grid is centred on the origin.

use rayon::iter::Either;

use super::{Area, Cell, Edges, Grid, PlaneFull, Ring, Rule, RuleSpec, Shape, Surface, Word, plane::Plane};

#[derive(Clone, Debug)]
pub enum Board {
    Bounded(Grid),
    Open(Box<Plane>),
}

impl Board {
    pub fn new(surface: Surface) -> Self {
        match surface {
            Surface::Plane => Board::Open(Box::default()),
            Surface::Bounded { width, height, edges } => Board::Bounded(Grid::new(width, height, edges)),
        }
    }

    /// Cells that lie off a bounded surface are left out, as in Golly.
    pub fn with_shape(surface: Surface, shape: &Shape) -> Result<Self, PlaneFull> {
        let mut board = Self::new(surface);
        board.add(shape)?;
        Ok(board)
    }

    pub fn surface(&self) -> Surface {
        match self {
            Board::Bounded(grid) => {
                Surface::Bounded { width: grid.area().width, height: grid.area().height, edges: grid.edges() }
            }
            Board::Open(_) => Surface::Plane,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Board::Bounded(grid) => grid.word_count() * 8,
            Board::Open(plane) => plane.bytes(),
        }
    }

    /// Roughly what the next step costs, in words.
    pub fn step_cost(&self) -> u64 {
        const OVERHEAD: usize = 64;
        let words = match self {
            Board::Bounded(grid) => grid.word_count(),
            Board::Open(plane) => plane.active_words(),
        };
        (words + OVERHEAD) as u64
    }

    pub fn population(&self) -> u64 {
        match self {
            Board::Bounded(grid) => grid.population(),
            Board::Open(plane) => plane.population(),
        }
    }

    pub fn get(&self, cell: Cell) -> bool {
        match self {
            Board::Bounded(grid) => grid.get(Cell::new(cell.x + origin(grid).x, cell.y + origin(grid).y)),
            Board::Open(plane) => plane.get(cell),
        }
    }

    /// The cell that `cell` stands for: itself, unless it lies past the edge of a torus.
    pub fn wrapped(&self, cell: Cell) -> Cell {
        match (self.surface().area(), self.surface().edges()) {
            (Some(area), Some(Edges::Wrap)) => Cell::new(
                area.x + (cell.x - area.x).rem_euclid(area.width),
                area.y + (cell.y - area.y).rem_euclid(area.height),
            ),
            _ => cell,
        }
    }

    pub fn neighbours(&self, cell: Cell) -> Ring {
        Ring::round(cell, |neighbour| self.get(self.wrapped(neighbour)))
    }

    /// The live cells of an area, in no particular order.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        match self {
            Board::Bounded(grid) => {
                let Cell { x, y } = origin(grid);
                Either::Left(grid.words_in(area.shifted(x, y)).map(move |word| word.shifted(-x, -y)))
            }
            Board::Open(plane) => Either::Right(plane.words_in(area)),
        }
    }

    pub fn shape_in(&self, area: Area) -> Shape {
        self.words_in(area).collect()
    }

    pub fn shape(&self) -> Shape {
        self.shape_in(Area::EVERYWHERE)
    }

    pub fn bounds(&self) -> Option<Area> {
        self.words_in(Area::EVERYWHERE).map(Word::bounds).reduce(Area::union)
    }

    pub fn add(&mut self, shape: &Shape) -> Result<(), PlaneFull> {
        match self {
            Board::Bounded(grid) => set_all(grid, shape, true),
            Board::Open(plane) => plane.add(shape.words())?,
        }
        Ok(())
    }

    pub fn remove(&mut self, shape: &Shape) {
        match self {
            Board::Bounded(grid) => set_all(grid, shape, false),
            Board::Open(plane) => plane.remove(shape.words()),
        }
    }
}

/// The grid's own coordinates of the board's origin.
fn origin(grid: &Grid) -> Cell {
    grid.area().centre()
}

fn set_all(grid: &mut Grid, shape: &Shape, alive: bool) {
    let Cell { x, y } = origin(grid);
    shape.words().iter().for_each(|word| grid.set(word.shifted(x, y), alive));
}

/// A board with its rule and its age.
#[derive(Clone, Debug)]
pub struct Universe {
    pub board: Board,
    pub rule: Rule,
    pub generation: u64,
}

impl Universe {
    pub fn new(board: Board, rule: Rule) -> Self {
        Self { board, rule, generation: 0 }
    }

    pub fn spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule, surface: self.board.surface() }
    }

    pub fn step(&mut self) -> Result<(), PlaneFull> {
        match &mut self.board {
            Board::Bounded(grid) => grid.step(self.rule),
            Board::Open(plane) => plane.step(self.rule)?,
        }
        self.generation = self.generation.saturating_add(1);
        Ok(())
    }
}
