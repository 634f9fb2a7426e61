//! The bottom of the recursion for a rule with two states: leaves of 32x32, with a bit for each cell.

use fearless_simd::Level;

use super::{
    bottom::Bottom,
    leaf::{self, Leaf, WORDS},
    node_store::{Id, NodeStore, ReservedIds},
    small_squares::SmallSquares,
};
use crate::life::{
    kernel::{BEST_LEVEL, BitRule, Circuit},
    tree::{self, LEAF_LEVEL, Node},
};

pub struct LifeLeaves {
    circuit: Circuit,
    pub instructions: Level,
}

impl LifeLeaves {
    pub fn new(rule: BitRule) -> Self {
        Self { circuit: rule.into(), instructions: *BEST_LEVEL }
    }
}

impl Bottom<WORDS> for LifeLeaves {
    const LEVEL: u32 = LEAF_LEVEL;
    const BRANCH_COST: u64 = 300;
    type Scratch = SmallSquares;

    fn tile_cost(generations: u32) -> u64 {
        100 + 30 * u64::from(generations)
    }

    #[inline(always)]
    fn middle(tile: &[Leaf; 4]) -> Leaf {
        leaf::middle(tile)
    }

    #[inline(always)]
    fn future(&self, small_squares: &mut SmallSquares, tile: &[Leaf; 4], generations: u32) -> Leaf {
        match &self.circuit {
            Circuit::Conway(logic) => leaf::future(self.instructions, logic, tile, generations),
            Circuit::Totalistic(logic) => leaf::future(self.instructions, &**logic, tile, generations),
            Circuit::Any(logic) => small_squares.future(self.instructions, &**logic, tile, generations),
        }
    }

    fn load(leaf: &tree::Leaf, store: &NodeStore<WORDS>, reserved: &mut ReservedIds) -> Option<Id> {
        store.add_leaf(&leaf::packed(&leaf.rows), reserved)
    }

    fn unload(id: Id, store: &NodeStore<WORDS>) -> Node {
        Node::leaf(leaf::unpacked(&store.leaf(id)))
    }
}
