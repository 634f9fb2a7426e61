//! The open plane as a quadtree: a value that is free to copy, and can hold far more cells than memory has bits.

mod edit;
mod node;
#[cfg(test)]
mod tests;
mod walk;

use std::fmt;

pub use edit::MAX_LISTED_TILES;
pub use node::{Folded, LEAF_LEVEL, LEAF_SIDE, Leaf, LeafRows, LeafStates, Node, NodeCount, TILE_LEVEL};
pub use walk::SMALLEST_TALLY;

use super::Cell;

/// The smallest root has whole tiles for its quarters.
pub const MIN_LEVEL: u32 = TILE_LEVEL + 1;
/// The largest root just holds [`super::Area::EVERYWHERE`].
pub const MAX_LEVEL: u32 = 62;
/// Where the root's south-east quarter starts. Golly's files have it so, and their nodes then need no shifting.
const CENTRE: Cell = Cell::new(0, 1);

#[derive(Clone)]
pub struct Tree {
    root: Node,
    level: u32,
    /// After edits this count may be too high.
    size: NodeCount,
}

impl Default for Tree {
    fn default() -> Self {
        Self { root: Node::Empty, level: MIN_LEVEL, size: NodeCount::default() }
    }
}

impl Tree {
    /// The root is centred on the origin, and its level must be from [`MIN_LEVEL`] to [`MAX_LEVEL`].
    pub fn new(root: Node, level: u32) -> Self {
        let mut size = NodeCount::default();
        root.fold(level, |_, node| match node {
            Folded::Leaf(_) => size.leaves += 1,
            Folded::Branch([(), (), (), ()]) => size.branches += 1,
        });
        Self::of_size(root, level, size)
    }

    /// Makes a tree whose nodes the caller has already counted.
    pub(super) fn of_size(root: Node, level: u32, size: NodeCount) -> Self {
        Self { root, level, size }
    }

    pub fn root(&self) -> (&Node, u32) {
        (&self.root, self.level)
    }

    pub fn size(&self) -> NodeCount {
        self.size
    }

    pub fn bytes(&self) -> usize {
        self.size.bytes() + if self.highest_state() > 1 { self.size.leaves * size_of::<LeafStates>() } else { 0 }
    }

    pub fn highest_state(&self) -> u8 {
        self.root.highest_state()
    }

    /// Counts the cells whose states are odd.
    pub fn odd_population(&self) -> u128 {
        self.root.fold(self.level, |_, node| match node {
            Folded::Leaf(leaf) => {
                (0..LEAF_SIDE).flat_map(|y| leaf.state_row(y)).filter(|state| state % 2 == 1).count() as u128
            }
            Folded::Branch(quarters) => quarters.into_iter().sum(),
        })
    }

    /// Gives each cell another state. Empty cells must stay so.
    pub fn with_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        let root = self.root.fold(self.level, |_, node| match node {
            Folded::Leaf(leaf) => Node::of_states(&std::array::from_fn(|y| leaf.state_row(y).map(&new_state))),
            Folded::Branch(quarters) => Node::branch(quarters),
        });
        Self { root, ..*self }
    }

    /// The number of cells that are not empty.
    pub fn population(&self) -> u128 {
        self.root.population()
    }

    /// How many squares of 64x64 hold live cells.
    pub fn tiles(&self) -> u64 {
        self.root.tiles()
    }

    /// Whether listing its cells would take more than a moment.
    pub fn is_large(&self) -> bool {
        self.tiles() > 4096
    }
}

/// Copies of one tree are equal. Trees that were made apart are not, even with the same cells.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.root.address() == other.root.address()
    }
}

impl Eq for Tree {}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a tree of level {} with {} cells", self.level, self.population())
    }
}
