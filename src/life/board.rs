//! Every board behind one interface, in Golly's coordinates: a bounded grid is centred on the origin.

use rayon::iter::Either;

use super::{
    Area, Cell, Grid, LiveCells, PlaneFull, Ring, Shape, Surface, Tree, Word,
    plane::{MAX_TILES, Plane},
    tree::SMALLEST_TALLY,
};

#[derive(Clone, Debug)]
pub enum Board {
    Bounded(Grid),
    Open(Box<Plane>),
    /// The open plane in the form that HashLife works on.
    Tree(Tree),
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

    pub fn with_cells(surface: Surface, cells: &LiveCells) -> Result<Self, PlaneFull> {
        match (cells, surface.area()) {
            (LiveCells::Listed(shape), _) => Self::with_shape(surface, shape),
            (LiveCells::Tree(tree), Some(area)) => Self::with_shape(surface, &tree.shape_in(area)?),
            (LiveCells::Tree(tree), None) => Ok(Board::Tree(tree.clone())),
        }
    }

    pub fn surface(&self) -> Surface {
        match self {
            Board::Bounded(grid) => {
                Surface::Bounded { width: grid.area().width, height: grid.area().height, edges: grid.edges() }
            }
            Board::Open(_) | Board::Tree(_) => Surface::Plane,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Board::Bounded(grid) => grid.word_count() * 8,
            Board::Open(plane) => plane.bytes(),
            Board::Tree(tree) => tree.size().bytes(),
        }
    }

    /// Estimates how many words the direct engine computes in the next step.
    pub fn step_cost(&self) -> u64 {
        const OVERHEAD: u64 = 64;
        let words = match self {
            Board::Bounded(grid) => grid.word_count() as u64,
            Board::Open(plane) => plane.active_words() as u64,
            Board::Tree(tree) => tree.tiles().saturating_mul(64),
        };
        words.saturating_add(OVERHEAD)
    }

    pub fn population(&self) -> u128 {
        match self {
            Board::Bounded(grid) => grid.population().into(),
            Board::Open(plane) => plane.population().into(),
            Board::Tree(tree) => tree.population(),
        }
    }

    pub fn get(&self, cell: Cell) -> bool {
        match self {
            Board::Bounded(grid) => grid.get(Cell::new(cell.x + origin(grid).x, cell.y + origin(grid).y)),
            Board::Open(plane) => plane.get(cell),
            Board::Tree(tree) => tree.get(cell),
        }
    }

    pub fn wrapped(&self, cell: Cell) -> Cell {
        self.surface().wrapped(cell)
    }

    pub fn neighbours(&self, cell: Cell) -> Ring {
        Ring::round(cell, |neighbour| self.get(self.wrapped(neighbour)))
    }

    /// The live cells of an area, in no particular order. A tree may hold more than could ever be read.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        match self {
            Board::Bounded(grid) => {
                let Cell { x, y } = origin(grid);
                Either::Left(grid.words_in(area.shifted(x, y)).map(move |word| word.shifted(-x, -y)))
            }
            Board::Open(plane) => Either::Right(Either::Left(plane.words_in(area))),
            Board::Tree(tree) => Either::Right(Either::Right(tree.words_in(area))),
        }
    }

    /// Counts cells for a picture in which a dot is 2^`shrink` cells wide. Each item is a cell of the area and a count
    /// to add to that cell's dot. A dot that the area's edge cuts may be counted whole.
    pub fn tally(&self, area: Area, shrink: u32) -> impl Iterator<Item = (Cell, u32)> {
        match self {
            Board::Tree(tree) if shrink >= SMALLEST_TALLY => Either::Left(tree.tally(area, shrink)),
            _ => Either::Right(self.words_in(area).flat_map(move |word| word.tally(shrink))),
        }
    }

    pub fn shape_in(&self, area: Area) -> Result<Shape, PlaneFull> {
        match self {
            Board::Tree(tree) => tree.shape_in(area),
            _ => Ok(self.words_in(area).collect()),
        }
    }

    #[cfg(test)]
    pub fn shape(&self) -> Shape {
        self.shape_in(Area::EVERYWHERE).unwrap()
    }

    pub fn cells(&self) -> LiveCells {
        match self {
            Board::Tree(tree) => LiveCells::Tree(tree.clone()),
            _ => LiveCells::Listed(self.words_in(Area::EVERYWHERE).collect()),
        }
    }

    pub fn bounds(&self) -> Option<Area> {
        match self {
            Board::Tree(tree) => tree.bounds(),
            _ => self.words_in(Area::EVERYWHERE).map(Word::bounds).reduce(Area::union),
        }
    }

    /// A plane that would have too many tiles becomes a tree.
    pub fn add(&mut self, shape: &Shape) -> Result<(), PlaneFull> {
        match self {
            Board::Bounded(grid) => set_all(grid, shape, true),
            Board::Open(plane) => match plane.add(shape.words()) {
                Err(PlaneFull::Memory) => {
                    let words = plane.words_in(Area::EVERYWHERE).chain(shape.words().iter().copied());
                    *self = Board::Tree(Tree::of_words(words.collect())?);
                }
                added => added?,
            },
            Board::Tree(tree) => tree.set(shape.words().to_vec(), true)?,
        }
        Ok(())
    }

    pub fn remove(&mut self, shape: &Shape) -> Result<(), PlaneFull> {
        match self {
            Board::Bounded(grid) => set_all(grid, shape, false),
            Board::Open(plane) => plane.remove(shape.words()),
            Board::Tree(tree) => tree.set(shape.words().to_vec(), false)?,
        }
        Ok(())
    }

    /// Turns a plane of tiles into a tree.
    pub fn pack(&mut self) -> Result<(), PlaneFull> {
        if let Board::Open(plane) = self {
            *self = Board::Tree(Tree::of_words(plane.words_in(Area::EVERYWHERE).collect())?);
        }
        Ok(())
    }

    /// Turns a tree into a plane of tiles, if they are few enough.
    pub fn unpack(&mut self) -> Result<(), PlaneFull> {
        let Board::Tree(tree) = self else { return Ok(()) };
        if tree.tiles() > MAX_TILES as u64 {
            return Err(PlaneFull::Memory);
        }
        let mut plane = Box::<Plane>::default();
        plane.add(&tree.words_in(Area::EVERYWHERE).flat_map(Word::aligned).collect::<Vec<_>>())?;
        *self = Board::Open(plane);
        Ok(())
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
