//! HashLife, Bill Gosper's algorithm: the future of each distinct square is worked out once, and looked up after that.
//!
//! The more a pattern repeats itself in space and time, the further one step can go for the same work.

mod bottom;
mod garbage;
mod leaf;
mod life_leaves;
mod node_store;
mod pool;
mod search;
mod small_squares;
mod state_leaves;
#[cfg(test)]
mod tests;
mod thrashing;

use std::{sync::atomic::AtomicBool, task::Poll};

use rustc_hash::FxHashMap;

use self::{
    bottom::Bottom,
    life_leaves::LifeLeaves,
    node_store::{EMPTY, Id, NodeStore},
    search::{SearchOutcome, SharedSearch, ThreadState},
    state_leaves::StateLeaves,
    thrashing::ThrashingDetector,
};
use super::{
    Automaton, PlaneFull,
    tree::{Folded, LEAF_LEVEL, MAX_LEVEL, MIN_LEVEL, Node, NodeCount, Tree},
};

/// A run is worth a second thread after this much work.
const WORK_ALONE: u64 = 2_000_000;
/// If more than one part in this many of the work was done by both threads, the second thread rests for a while.
const MOST_WASTED_ONE_IN: u64 = 8;
/// These nodes are enough to put empty space round the largest root, or to take it away.
const ROOM_FOR_ROOTS: NodeCount = NodeCount { leaves: 0, branches: 512 };

/// HashLife for one rule, whatever its leaves are.
pub trait HashLife: Send + Sync {
    /// Replaces the cells with the tree's. The results that are already known stay.
    fn load(&mut self, tree: &Tree) -> Result<(), PlaneFull>;

    fn to_tree(&self) -> Tree;

    /// The total work so far. One unit is the time that one word of cells takes to step.
    fn work(&self) -> u64;

    /// Estimates, from 0 to 1, how much of the step under way is done.
    fn progress(&self) -> f32;

    /// Does about `work_limit` work towards a step of 2^`exponent` generations. An error leaves the cells unchanged.
    fn step(&mut self, exponent: u32, work_limit: u64) -> Result<Poll<()>, PlaneFull>;
}

/// The rule must be one that [has HashLife](Automaton::has_hashlife).
pub fn for_rule(rule: &Automaton, max_bytes: usize) -> Box<dyn HashLife> {
    match rule.in_bits(0) {
        Some(rule) => Box::new(Machine::new(LifeLeaves::new(rule), max_bytes)),
        None => Box::new(Machine::new(StateLeaves(rule.to_general()), max_bytes)),
    }
}

struct Machine<B: Bottom<WORDS>, const WORDS: usize> {
    store: NodeStore<WORDS>,
    threads: [ThreadState<B::Scratch>; 2],
    bottom: B,
    max_bytes: usize,
    root: Id,
    level: u32,
    /// The nodes that the step under way still needs, which a collection must keep.
    unfinished: Vec<Id>,
    progress: f32,
    thrashing: ThrashingDetector,
    work: u64,
    /// A second thread helps once `work` has reached this.
    alone_until: u64,
}

impl<B: Bottom<WORDS>, const WORDS: usize> HashLife for Machine<B, WORDS> {
    fn load(&mut self, tree: &Tree) -> Result<(), PlaneFull> {
        (self.root, self.unfinished, self.progress, self.thrashing) = (EMPTY, Vec::new(), 0.0, Default::default());
        self.make_room(tree.size())?;
        let ((root, level), store, reserved) = (tree.root(), &mut self.store, &mut self.threads[0].reserved);
        let mut has_room = true;
        let root = root.fold(level, |_, node| {
            // A tree's leaf may become many nodes, so the store may have to grow meanwhile.
            while has_room {
                let id = match node {
                    Folded::Leaf(leaf) => B::load(leaf, store, reserved),
                    Folded::Branch(quarters) => store.join(quarters, reserved),
                };
                match id {
                    Some(id) => return id,
                    None => has_room = store.grow(NodeCount::default(), self.max_bytes),
                }
            }
            EMPTY
        });
        if !has_room {
            return Err(PlaneFull::HashLifeMemory(self.max_bytes >> 20));
        }
        (self.root, self.level) = (root, level);
        Ok(())
    }

    fn to_tree(&self) -> Tree {
        let (mut made, mut size) = (FxHashMap::default(), NodeCount::default());
        Tree::of_size(self.to_node(self.root, self.level, &mut made, &mut size), self.level, size)
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn progress(&self) -> f32 {
        self.progress
    }

    fn step(&mut self, exponent: u32, work_limit: u64) -> Result<Poll<()>, PlaneFull> {
        if self.root == EMPTY {
            return Ok(Poll::Ready(()));
        }
        self.make_room(ROOM_FOR_ROOTS)?;
        // With this much empty space round the cells, none can leave the middle half during the step.
        let level = (self.level + 2).max(exponent + 3);
        let root = (self.level..level).fold(self.root, |root, _| self.widened(root));
        self.search(root, level, exponent, work_limit);
        let Some(future) = self.store.memo(root).result_for(exponent) else { return Ok(Poll::Pending) };
        (self.unfinished, self.progress, self.thrashing) = (vec![future], 0.0, Default::default());
        self.make_room(ROOM_FOR_ROOTS)?;
        let future = self.unfinished.remove(0);
        match self.trimmed(future, level - 1) {
            (_, MAX_LEVEL..) => return Err(PlaneFull::Distance),
            trimmed => (self.root, self.level) = trimmed,
        }
        Ok(Poll::Ready(()))
    }
}

impl<B: Bottom<WORDS>, const WORDS: usize> Machine<B, WORDS> {
    fn new(bottom: B, max_bytes: usize) -> Self {
        Self {
            store: NodeStore::new(),
            threads: Default::default(),
            bottom,
            max_bytes,
            root: EMPTY,
            level: MIN_LEVEL,
            unfinished: Vec::new(),
            progress: 0.0,
            thrashing: Default::default(),
            work: 0,
            alone_until: WORK_ALONE,
        }
    }

    fn search(&mut self, root: Id, level: u32, exponent: u32, work_limit: u64) {
        let has_two_threads = self.work >= self.alone_until && rayon::current_num_threads() > 1;
        let (store, bottom, is_over) = (&self.store, &self.bottom, &AtomicBool::new(false));
        let shared = SharedSearch { store, bottom, exponent, work_limit, has_two_threads, is_over };
        let [ours, theirs] = &mut self.threads;
        let mut forwards = || shared.search(root, level, ours, false);
        let (one, other) = if has_two_threads {
            rayon::join(forwards, || shared.search(root, level, theirs, true))
        } else {
            (forwards(), SearchOutcome::default())
        };
        // Two threads that share cache lines are far from twice as fast as one.
        let work = if has_two_threads { (one.work + other.work) / 4 * 3 } else { one.work };
        self.work += work;
        if (one.wasted + other.wasted) * MOST_WASTED_ONE_IN > work {
            self.alone_until = self.work + 4 * work;
        }
        self.unfinished = [one.unfinished, other.unfinished].concat();
        self.progress = self.progress.max(one.progress).max(other.progress);
    }

    fn make_room(&mut self, wanted: NodeCount) -> Result<(), PlaneFull> {
        let roots = &mut self.unfinished;
        roots.push(self.root);
        let collections = self.store.collections;
        let has_room = self.store.grow(wanted, self.max_bytes)
            || !self.thrashing.detect(&self.store, self.max_bytes, self.work)
                && self.store.make_room(wanted, self.max_bytes, roots);
        self.root = roots.pop().unwrap_or(EMPTY);
        if self.store.collections != collections {
            self.threads.iter_mut().for_each(|thread| thread.reserved = Default::default());
        }
        if has_room { Ok(()) } else { Err(PlaneFull::HashLifeMemory(self.max_bytes >> 20)) }
    }

    fn join(&mut self, quarters: [Id; 4]) -> Id {
        self.store.join(quarters, &mut self.threads[0].reserved).expect("room was made for the roots")
    }

    fn widened(&mut self, root: Id) -> Id {
        let quarters = self.store.quarters(root);
        let inwards =
            |index: usize| std::array::from_fn(|inner| if inner == 3 - index { quarters[index] } else { EMPTY });
        let quarters = [0, 1, 2, 3].map(|index| self.join(inwards(index)));
        self.join(quarters)
    }

    /// The smallest root with the same cells.
    fn trimmed(&mut self, mut root: Id, mut level: u32) -> (Id, u32) {
        while level > MIN_LEVEL {
            let sixteenths = self.store.quarters(root).map(|quarter| self.store.quarters(quarter));
            let middle = [0, 1, 2, 3].map(|index| sixteenths[index][3 - index]);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            if occupied(&middle) < occupied(sixteenths.as_flattened()) {
                break;
            }
            (root, level) = (self.join(middle), level - 1);
        }
        (root, level)
    }

    fn to_node(&self, id: Id, level: u32, made: &mut FxHashMap<Id, Node>, size: &mut NodeCount) -> Node {
        if id == EMPTY {
            return Node::Empty;
        } else if let Some(node) = made.get(&id) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            size.leaves += 1;
            B::unload(id, &self.store)
        } else {
            size.branches += 1;
            Node::branch(self.store.quarters(id).map(|quarter| self.to_node(quarter, level - 1, made, size)))
        };
        made.insert(id, node.clone());
        node
    }
}
