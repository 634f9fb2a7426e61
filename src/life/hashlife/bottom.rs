//! What differs between HashLife for two states and for many: the leaves, and how four of them are stepped.

use super::node_store::{Id, NodeStore, ReservedIds};
use crate::life::tree::{Leaf, Node};

/// The bottom of the recursion, for leaves of `WORDS` words. Four leaves make a *tile*.
pub trait Bottom<const WORDS: usize>: Send + Sync {
    /// A leaf is 2^`LEVEL` cells a side.
    const LEVEL: u32;
    /// What working out a branch's future costs, in units of the time that one word of cells takes to step.
    const BRANCH_COST: u64;
    /// What a thread keeps from one tile to the next.
    type Scratch: Default + Send + Sync;

    fn tile_cost(generations: u32) -> u64;

    /// The leaf in the middle of a tile.
    fn middle(tile: &[[u64; WORDS]; 4]) -> [u64; WORDS];

    /// The middle of a tile after at most half a leaf's side in generations, which the tile alone decides.
    fn future(&self, scratch: &mut Self::Scratch, tile: &[[u64; WORDS]; 4], generations: u32) -> [u64; WORDS];

    /// Adds the nodes for one leaf of a tree, unless the store is full.
    fn load(leaf: &Leaf, store: &NodeStore<WORDS>, reserved: &mut ReservedIds) -> Option<Id>;

    /// Turns a node of a tree's leaf's size back into one.
    fn unload(id: Id, store: &NodeStore<WORDS>) -> Node;
}
