//! Changing a tree. Only the nodes above a change are made anew, so earlier copies share the rest.

use super::{CENTRE, LEAF_SIDE, MAX_LEVEL, Node, NodeCount, TILE_LEVEL, Tree, walk::Square};
use crate::life::{Area, Cell, FARTHEST, PlaneFull, Shape, Word};

/// The most tiles that a list of cells may touch, since a tree that is made from a list shares no nodes.
pub const MAX_LISTED_TILES: usize = 500_000;
/// Tiles that lie far apart each need a long chain of branches.
const MAX_NEW_BRANCHES: usize = 4 * MAX_LISTED_TILES;

impl Tree {
    /// The words must be aligned.
    pub fn of_words(words: Vec<Word>) -> Result<Self, PlaneFull> {
        let mut tree = Self::default();
        tree.set_words(words, true, &|_| &[])?;
        Ok(tree)
    }

    pub fn of_shape(shape: &Shape) -> Result<Self, PlaneFull> {
        let mut tree = Self::default();
        tree.set(shape, true)?;
        Ok(tree)
    }

    /// Gives a shape's cells their states, or empties them: all of them, or none if they do not fit.
    pub fn set(&mut self, shape: &Shape, alive: bool) -> Result<(), PlaneFull> {
        self.set_words(shape.words().to_vec(), alive, &shape.states_by_word())
    }

    fn set_words<'a>(
        &mut self,
        mut words: Vec<Word>,
        alive: bool,
        states_of: StatesOf<'_, 'a>,
    ) -> Result<(), PlaneFull> {
        let mut tree = self.clone();
        if !alive {
            words.retain(|word| self.whole().area().contains(Cell::new(word.x, word.y)));
        } else if let Some(bounds) = words.iter().map(|word| word.bounds()).reduce(Area::union) {
            if !Area::around(Cell::default(), FARTHEST + 64).encloses(bounds) {
                return Err(PlaneFull::Distance);
            }
            while !tree.whole().area().encloses(bounds) && tree.level < MAX_LEVEL {
                tree.widen();
            }
        }
        let tile_of = |word: &Word| ((word.y - CENTRE.y) >> TILE_LEVEL, word.x);
        words.sort_unstable_by_key(tile_of);
        let mut tiles: Vec<_> = words.chunk_by(|a, b| tile_of(a) == tile_of(b)).collect();
        let mut edit = Edit { alive, states_of, made: NodeCount::default() };
        if tiles.len() > MAX_LISTED_TILES {
            return Err(PlaneFull::Scattered);
        }
        tree.root = edit.apply(tree.whole(), &mut tiles).ok_or(PlaneFull::FarApart)?;
        tree.size.leaves += edit.made.leaves;
        tree.size.branches += edit.made.branches;
        *self = tree;
        Ok(())
    }

    /// Puts empty space round the root.
    fn widen(&mut self) {
        let inwards = |index: usize| {
            let mut quarters: [Node; 4] = Default::default();
            quarters[3 - index] = self.root.quarters()[index].clone();
            Node::branch(quarters)
        };
        self.root = Node::branch(std::array::from_fn(inwards));
        self.level += 1;
        self.size.branches += 4;
    }
}

/// Gives the states of a word's cells, or none if they are all 1.
type StatesOf<'f, 'a> = &'f dyn Fn(&Word) -> &'a [u8];

struct Edit<'f, 'a> {
    alive: bool,
    states_of: StatesOf<'f, 'a>,
    made: NodeCount,
}

impl Edit<'_, '_> {
    /// Each of `tiles` is the words of one tile in the square.
    fn apply(&mut self, square: Square, tiles: &mut [&[Word]]) -> Option<Node> {
        if tiles.is_empty() || square.node.is_empty() && !self.alive {
            return Some(square.node.clone());
        }
        self.made.branches += 1;
        if self.made.branches > MAX_NEW_BRANCHES {
            return None;
        } else if square.level == TILE_LEVEL {
            return Some(self.apply_to_tile(square, tiles[0]));
        }
        let quarter_of = |words: &&[Word]| square.quarter_with(Cell::new(words[0].x, words[0].y));
        tiles.sort_unstable_by_key(quarter_of);
        let mut quarters = square.node.quarters().clone();
        for tiles in tiles.chunk_by_mut(|a, b| quarter_of(a) == quarter_of(b)) {
            let index = quarter_of(&tiles[0]);
            quarters[index] = self.apply(square.quarter(index), tiles)?;
        }
        Some(Node::branch(quarters))
    }

    fn apply_to_tile(&mut self, tile: Square, words: &[Word]) -> Node {
        let has_states = tile.node.highest_state() > 1 || !(self.states_of)(&words[0]).is_empty();
        let leaves = if has_states { self.with_states(tile, words) } else { self.with_bits(tile, words) };
        self.made.leaves += leaves.iter().filter(|leaf| !leaf.is_empty()).count();
        Node::branch(leaves)
    }

    fn with_states(&self, tile: Square, words: &[Word]) -> [Node; 4] {
        let mut leaves = tile.node.quarters().each_ref().map(|leaf| std::array::from_fn(|y| leaf.state_row(y)));
        for word in words {
            for (cell, &state) in word.cells().zip((self.states_of)(word).iter().chain(std::iter::repeat(&1))) {
                let [x, y] = <[i64; 2]>::from(cell - tile.corner).map(|offset| offset as usize % LEAF_SIDE);
                leaves[tile.quarter_with(cell)][y][x] = if self.alive { state } else { 0 };
            }
        }
        leaves.each_ref().map(Node::of_states)
    }

    fn with_bits(&self, tile: Square, words: &[Word]) -> [Node; 4] {
        let mut leaves = tile.node.quarters().each_ref().map(|leaf| *leaf.rows());
        for word in words {
            let y = (word.y - tile.corner.y) as usize;
            for (leaf, bits) in leaves[y / LEAF_SIDE * 2..].iter_mut().zip([word.bits as u32, (word.bits >> 32) as u32])
            {
                let row = &mut leaf[y % LEAF_SIDE];
                *row = if self.alive { *row | bits } else { *row & !bits };
            }
        }
        leaves.map(Node::leaf)
    }
}
