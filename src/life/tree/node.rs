//! A square of cells, in which squares that are alike can be one allocation.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::life::{
    StateRow,
    state_row::{nonzero_bits, states_of_bits},
};

/// A node of level n is 2^n cells a side.
pub const LEAF_LEVEL: u32 = 5;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// The level of one of the plane's tiles.
pub const TILE_LEVEL: u32 = LEAF_LEVEL + 1;

/// A leaf's rows run from the top down, with the leftmost cell in bit 0.
pub type LeafRows = [u32; LEAF_SIDE];
pub type LeafStates = [StateRow; LEAF_SIDE];

/// A node stores neither its level nor its place, so code that walks down the tree keeps track of both.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub struct Leaf {
    /// The cells that are not empty.
    pub rows: LeafRows,
    population: u32,
    /// `None` if no cell has a state above 1.
    states: Option<Box<LeafStates>>,
}

impl Leaf {
    pub fn state_row(&self, y: usize) -> StateRow {
        self.states.as_ref().map_or_else(|| states_of_bits(self.rows[y]), |states| states[y])
    }
}

pub struct Branch {
    /// The quarters are in reading order.
    pub quarters: [Node; 4],
    population: u128,
    tiles: u64,
    highest_state: u8,
}

/// The number of distinct nodes in a tree.
#[derive(Clone, Copy, Debug, Default)]
pub struct NodeCount {
    pub leaves: usize,
    pub branches: usize,
}

impl NodeCount {
    pub fn bytes(self) -> usize {
        /// Each allocation also holds the two counts of an `Arc`, and the allocator's own word.
        const OVERHEAD: usize = 24;
        self.leaves * (size_of::<Leaf>() + OVERHEAD) + self.branches * (size_of::<Branch>() + OVERHEAD)
    }
}

/// A node whose quarters have been turned into something else.
pub enum Folded<'a, T> {
    Leaf(&'a Leaf),
    Branch([T; 4]),
}

impl Node {
    pub fn leaf(rows: LeafRows) -> Self {
        match rows.iter().map(|row| row.count_ones()).sum() {
            0 => Node::Empty,
            population => Node::Leaf(Arc::new(Leaf { rows, population, states: None })),
        }
    }

    pub fn of_states(states: &LeafStates) -> Self {
        let rows = states.each_ref().map(nonzero_bits);
        if highest(states) <= 1 {
            return Self::leaf(rows);
        }
        let population = rows.iter().map(|row| row.count_ones()).sum();
        Node::Leaf(Arc::new(Leaf { rows, population, states: Some(Box::new(*states)) }))
    }

    pub fn branch(quarters: [Node; 4]) -> Self {
        let tiles = quarters.iter().fold(0_u64, |tiles, quarter| tiles.saturating_add(quarter.tiles())).max(1);
        match quarters.iter().map(Node::population).sum() {
            0 => Node::Empty,
            population => {
                let highest_state = quarters.iter().fold(0, |highest, quarter| quarter.highest_state().max(highest));
                Node::Branch(Arc::new(Branch { quarters, population, tiles, highest_state }))
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Node::Empty)
    }

    pub fn population(&self) -> u128 {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.population.into(),
            Node::Branch(branch) => branch.population,
        }
    }

    pub fn highest_state(&self) -> u8 {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.states.as_deref().map_or(1, highest),
            Node::Branch(branch) => branch.highest_state,
        }
    }

    /// Returns an empty row unless the node is a leaf.
    pub fn state_row(&self, y: usize) -> StateRow {
        match self {
            Node::Leaf(leaf) => leaf.state_row(y),
            _ => [0; _],
        }
    }

    /// How many of its tiles hold live cells.
    pub fn tiles(&self) -> u64 {
        match self {
            Node::Branch(branch) => branch.tiles,
            _ => 0,
        }
    }

    /// Returns empty quarters unless the node is a branch.
    pub fn quarters(&self) -> &[Node; 4] {
        static EMPTY: [Node; 4] = [const { Node::Empty }; 4];
        match self {
            Node::Branch(branch) => &branch.quarters,
            _ => &EMPTY,
        }
    }

    /// Returns empty rows unless the node is a leaf.
    pub fn rows(&self) -> &LeafRows {
        match self {
            Node::Leaf(leaf) => &leaf.rows,
            _ => &[0; _],
        }
    }

    /// Tells one allocation from another.
    pub fn address(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Node::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Calls `make` once with each distinct node and its level, from the leaves up. An empty node gives the default.
    pub fn fold<T: Clone + Default>(&self, level: u32, mut make: impl FnMut(u32, Folded<T>) -> T) -> T {
        self.fold_remembering(level, &mut FxHashMap::default(), &mut make)
    }

    fn fold_remembering<T: Clone + Default>(
        &self,
        level: u32,
        known: &mut FxHashMap<usize, T>,
        make: &mut impl FnMut(u32, Folded<T>) -> T,
    ) -> T {
        let is_shared = match self {
            Node::Empty => return T::default(),
            Node::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Node::Branch(branch) => Arc::strong_count(branch) > 1,
        };
        if is_shared && let Some(made) = known.get(&self.address()) {
            return made.clone();
        }
        let folded = match self {
            Node::Leaf(leaf) => Folded::Leaf(leaf),
            _ => Folded::Branch(self.quarters().each_ref().map(|node| node.fold_remembering(level - 1, known, make))),
        };
        let made = make(level, folded);
        if is_shared {
            known.insert(self.address(), made.clone());
        }
        made
    }
}

fn highest(states: &LeafStates) -> u8 {
    states.as_flattened().iter().fold(0, |highest, &state| state.max(highest))
}
