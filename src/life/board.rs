//! Every board behind one interface, in Golly's coordinates: a bounded grid is centred on the origin.

use rayon::iter::Either;

use super::{
    Area, Cell, Grid, LiveCells, PlaneFull, Ring, Shape, StateRow, Surface, Tree, Word,
    kernel::BitRule,
    states::{MAX_STATE_TILES, StateTiles},
    tiles::{MAX_TILES, Tiles},
    tree::SMALLEST_TALLY,
};

/// A grid of fewer cells than this is stepped whole in less time than a few tiles take.
const FEWEST_CELLS_TILED: u64 = 200 * 200;
/// A square of 64x64 cells with states is taken to cost this much a step, until it has been tried.
const GUESSED_STATE_TILE_COST: u64 = 2000;

#[derive(Clone, Debug)]
pub enum Board {
    /// A bounded surface that is small, or busy all over.
    Grid(Grid),
    /// The plane or a bounded surface, at the cost of what is changing on it.
    Tiles(Box<Tiles>),
    /// Any surface, and any number of states. The two forms above have only two.
    States(Box<StateTiles>),
    /// The open plane in the form that HashLife works on.
    Tree(Tree),
}

impl Board {
    pub fn new(surface: Surface) -> Self {
        Self::with_room_for(surface, 0)
    }

    fn with_room_for(surface: Surface, words: usize) -> Self {
        match surface {
            Surface::Bounded { width, height, edges } if is_busy(surface, words) => {
                Board::Grid(Grid::new(width, height, edges))
            }
            Surface::Joined(_) => Board::States(Box::new(StateTiles::new(surface))),
            _ => Board::Tiles(Box::new(Tiles::new(surface))),
        }
    }

    /// Cells that lie off a bounded surface are left out, as in Golly.
    pub fn with_shape(surface: Surface, shape: &Shape) -> Result<Self, PlaneFull> {
        let mut board = Self::with_room_for(surface, shape.words().len());
        board.add(shape)?;
        Ok(board)
    }

    pub fn with_cells(surface: Surface, cells: &LiveCells) -> Result<Self, PlaneFull> {
        match cells {
            LiveCells::Listed(shape) => Self::with_shape(surface, shape),
            LiveCells::Tree(tree) if surface == Surface::Plane => Ok(Board::Tree(tree.clone())),
            LiveCells::Tree(tree) => Self::with_shape(surface, &tree.shape_in(surface.extent())?),
        }
    }

    pub fn surface(&self) -> Surface {
        match self {
            Board::Grid(grid) => {
                Surface::Bounded { width: grid.area().width, height: grid.area().height, edges: grid.edges() }
            }
            Board::Tiles(tiles) => tiles.surface(),
            Board::States(states) => states.surface(),
            Board::Tree(_) => Surface::Plane,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Board::Grid(grid) => grid.word_count() * 8,
            Board::Tiles(tiles) => tiles.bytes(),
            Board::States(states) => states.bytes(),
            Board::Tree(tree) => tree.bytes(),
        }
    }

    /// Estimates how many words the direct engine computes in the next step.
    pub fn step_cost(&self) -> u64 {
        const OVERHEAD: u64 = 64;
        let words = match self {
            Board::Grid(grid) => grid.word_count() as u64,
            Board::Tiles(tiles) => tiles.active_words() as u64,
            Board::States(states) => states.step_cost(),
            Board::Tree(tree) if tree.highest_state() > 1 => tree.tiles().saturating_mul(GUESSED_STATE_TILE_COST),
            Board::Tree(tree) => tree.tiles().saturating_mul(64),
        };
        words.saturating_add(OVERHEAD)
    }

    /// The number of cells that are not empty.
    pub fn population(&self) -> u128 {
        match self {
            Board::States(states) => states.count(u8::MAX).into(),
            Board::Grid(grid) => grid.population().into(),
            Board::Tiles(tiles) => tiles.population().into(),
            Board::Tree(tree) => tree.population(),
        }
    }

    /// Counts the cells whose states are odd.
    pub(super) fn odd_population(&self) -> u128 {
        match self {
            Board::States(states) => states.count(1).into(),
            Board::Tree(tree) => tree.odd_population(),
            _ => self.population(),
        }
    }

    /// Whether a cell may be in a state above 1.
    pub fn has_states(&self) -> bool {
        matches!(self, Board::States(_)) || matches!(self, Board::Tree(tree) if tree.highest_state() > 1)
    }

    pub fn state(&self, cell: Cell) -> u8 {
        self.states_in(Area::around(cell, 0)).next().map_or(0, |(_, state)| state)
    }

    /// The cells of an area that are not empty, with their states, in no particular order.
    pub fn states_in(&self, area: Area) -> impl Iterator<Item = (Cell, u8)> {
        self.words_in(area).flat_map(|word| word.states(|first| self.state_row(first)))
    }

    /// The states of any cells that are not empty, among the 32 from a multiple of 32.
    fn state_row(&self, first: Cell) -> StateRow {
        match self {
            Board::States(states) => states.state_row(first),
            Board::Tree(tree) => tree.state_row(first),
            Board::Grid(_) | Board::Tiles(_) => [1; _],
        }
    }

    /// Whether a cell is not empty.
    pub fn get(&self, cell: Cell) -> bool {
        match self {
            Board::States(_) => self.state(cell) != 0,
            Board::Grid(grid) => grid.get(cell + self.origin()),
            Board::Tiles(tiles) => tiles.get(cell + self.origin()),
            Board::Tree(tree) => tree.get(cell),
        }
    }

    pub fn wrapped(&self, cell: Cell) -> Cell {
        self.surface().wrapped(cell)
    }

    pub fn neighbours(&self, cell: Cell) -> Ring {
        Ring::round(cell, |neighbour| self.get(self.surface().neighbour(neighbour)))
    }

    /// The live cells of an area, in no particular order. A tree may hold more than could ever be read.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        let Cell { x, y } = self.origin();
        let words = match self {
            Board::Grid(grid) => Either::Left(Either::Left(grid.words_in(area.shifted(x, y)))),
            Board::States(states) => Either::Left(Either::Right(states.words_in(area))),
            Board::Tiles(tiles) => Either::Right(Either::Left(tiles.words_in(area.shifted(x, y)))),
            Board::Tree(tree) => Either::Right(Either::Right(tree.words_in(area))),
        };
        words.map(move |word| word.shifted(-x, -y))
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
            Board::States(states) => {
                Ok(Shape::from_iter(states.words_in(area)).with_states_from(|first| states.state_row(first)))
            }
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
            _ => {
                LiveCells::Listed(self.shape_in(Area::EVERYWHERE).expect("only a tree can hold too many cells to list"))
            }
        }
    }

    pub fn bounds(&self) -> Option<Area> {
        match self {
            Board::Tree(tree) => tree.bounds(),
            _ => self.words_in(Area::EVERYWHERE).map(Word::bounds).reduce(Area::union),
        }
    }

    /// The tiles in which the last step changed at most this many rows from two generations before, if that is known.
    pub fn changed_tiles(&self, most_rows: u32) -> Option<impl Iterator<Item = Area>> {
        let (Board::Tiles(tiles), Cell { x, y }) = (self, self.origin()) else { return None };
        tiles.changing_words()?;
        Some(tiles.changed().filter(move |&(_, rows)| rows <= most_rows).map(move |(tile, _)| tile.shifted(-x, -y)))
    }

    /// Whether two boards of one form hold the same cells. Boards of different forms count as different.
    pub(super) fn is_same_as(&self, other: &Board) -> bool {
        match (self, other) {
            (Board::Grid(ours), Board::Grid(theirs)) => ours == theirs,
            (Board::Tiles(ours), Board::Tiles(theirs)) => ours.has_same_cells(theirs),
            (Board::States(_), Board::States(_)) => {
                self.population() == other.population() && self.cells() == other.cells()
            }
            _ => false,
        }
    }

    /// A plane that would have too many tiles becomes a tree.
    pub fn add(&mut self, shape: &Shape) -> Result<(), PlaneFull> {
        if shape.highest_state() > 1 && matches!(self, Board::Grid(_) | Board::Tiles(_)) {
            self.use_states()?;
        }
        let words = self.own_words(shape);
        match self {
            Board::States(states) => match states.set(shape, false) {
                Err(PlaneFull::StateMemory) if states.surface() == Surface::Plane => {
                    self.pack()?;
                    self.add(shape)?;
                }
                added => added?,
            },
            Board::Grid(grid) => words.for_each(|word| grid.set(word, true)),
            Board::Tiles(tiles) => match tiles.add(words.clone()) {
                Err(PlaneFull::Memory) => {
                    *self = Board::Tree(Tree::of_words(tiles.words_in(Area::EVERYWHERE).chain(words).collect())?);
                }
                added => added?,
            },
            Board::Tree(tree) => tree.set(shape, true)?,
        }
        Ok(())
    }

    pub fn remove(&mut self, shape: &Shape) -> Result<(), PlaneFull> {
        let words = self.own_words(shape);
        match self {
            Board::Grid(grid) => words.for_each(|word| grid.set(word, false)),
            Board::Tiles(tiles) => tiles.remove(words),
            Board::States(states) => states.set(shape, true)?,
            Board::Tree(tree) => tree.set(shape, false)?,
        }
        Ok(())
    }

    /// Turns an open plane of tiles into a tree.
    pub fn pack(&mut self) -> Result<(), PlaneFull> {
        *self = Board::Tree(match self {
            Board::Tiles(tiles) if tiles.surface() == Surface::Plane => {
                Tree::of_words(tiles.words_in(Area::EVERYWHERE).collect())?
            }
            Board::States(states) if states.surface() == Surface::Plane => {
                Tree::of_shape(&self.shape_in(Area::EVERYWHERE)?)?
            }
            _ => return Ok(()),
        });
        Ok(())
    }

    /// Gives the board a form with one bit for each cell, if the tiles are few enough. No state may be above 1.
    pub(super) fn use_bits(&mut self) -> Result<(), PlaneFull> {
        match self {
            Board::Tree(tree) if tree.tiles() > MAX_TILES as u64 => return Err(PlaneFull::Memory),
            Board::Tree(tree) => {
                let mut tiles = Tiles::new(Surface::Plane);
                tiles.add(Vec::from_iter(tree.words_in(Area::EVERYWHERE)).iter().copied())?;
                *self = Board::Tiles(Box::new(tiles));
            }
            Board::States(_) => {
                *self = Self::with_shape(self.surface(), &self.words_in(Area::EVERYWHERE).collect())?;
                return self.use_bits();
            }
            Board::Grid(_) | Board::Tiles(_) => {}
        }
        Ok(())
    }

    /// Gives the board the form with a byte for each cell, if the tiles are few enough.
    pub(super) fn use_states(&mut self) -> Result<(), PlaneFull> {
        match self {
            Board::States(_) => {}
            Board::Tree(tree) if tree.tiles() > MAX_STATE_TILES as u64 / 2 => return Err(PlaneFull::StateMemory),
            _ => {
                let mut states = StateTiles::new(self.surface());
                states.set(&self.shape_in(Area::EVERYWHERE)?, false)?;
                *self = Board::States(Box::new(states));
            }
        }
        Ok(())
    }

    /// Turns a bounded surface's tiles into a grid if most of them are changing.
    #[inline]
    pub(super) fn join_if_busy(&mut self) {
        if let Board::Tiles(tiles) = self
            && let surface @ Surface::Bounded { width, height, edges } = tiles.surface()
            && tiles.changing_words().is_some_and(|words| is_busy(surface, words))
        {
            let mut grid = Grid::new(width, height, edges);
            tiles.words_in(Area::EVERYWHERE).for_each(|word| grid.set(word, true));
            *self = Board::Grid(grid);
        }
    }

    /// Turns a grid into tiles if little of it is changing. Finding that out costs about four steps.
    pub(super) fn split_if_quiet(&mut self, rule: BitRule) {
        let surface = self.surface();
        // A tile wakes its neighbours, and a board must not go to and fro, so this asks for well under the limit.
        if let Board::Grid(grid) = self
            && !is_busy(surface, 0)
            && !is_busy(surface, 2 * grid.changing_words(rule))
        {
            let mut tiles = Tiles::new(surface);
            if tiles.add(grid.words_in(grid.area())).is_ok() {
                *self = Board::Tiles(Box::new(tiles));
            }
        }
    }

    /// Where the board's origin lies in the coordinates of its grid or tiles.
    fn origin(&self) -> Cell {
        let is_shifted = !matches!(self, Board::States(_));
        self.surface().area().filter(|_| is_shifted).map_or(Cell::default(), |area| area.corner() * -1)
    }

    fn own_words<'a>(&self, shape: &'a Shape) -> impl Iterator<Item = Word> + Clone + use<'a> {
        let Cell { x, y } = self.origin();
        shape.words().iter().map(move |word| word.shifted(x, y))
    }
}

/// Whether stepping this many words as tiles would be slower than stepping all of a bounded surface as a grid.
fn is_busy(surface: Surface, words: usize) -> bool {
    surface.area().is_some_and(|area| area.size() < FEWEST_CELLS_TILED || words as u64 * 64 > area.size() / 2)
}
