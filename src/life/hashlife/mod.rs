//! HashLife, Bill Gosper's algorithm: the future of each distinct square is worked out once, and looked up after that.
//!
//! The more a pattern repeats itself in space and time, the further one step can go for the same work.

mod garbage;
mod leaf;
mod pool;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod thrashing;

use std::{sync::atomic::AtomicBool, task::Poll};

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use self::{
    search::{Question, Report},
    store::{EMPTY, Id, LEAF, Spare, Store},
};
use super::{
    PlaneFull, Rule,
    kernel::{BEST_LEVEL, Circuit},
    tree::{Folded, MAX_LEVEL, MIN_LEVEL, Node, Size, Tree},
};

/// Work after which a run is worth a second thread.
const WORK_ALONE: u64 = 2_000_000;
/// Where each result waits for the one before, the threads only repeat each other, and one rests for a while.
const MOST_WASTED_ONE_IN: u64 = 8;
/// Enough to put empty space round the largest root, or take it away.
const ROOM_FOR_ROOTS: Size = Size { leaves: 0, branches: 512 };

pub struct HashLife {
    store: Store,
    spare: [Spare; 2],
    circuit: Circuit,
    instructions: Level,
    budget: usize,
    root: Id,
    level: u32,
    /// Of the step that is under way.
    unfinished: Vec<Id>,
    progress: f32,
    watch: thrashing::Watch,
    work: u64,
    /// The work from which a second thread helps.
    alone_until: u64,
}

impl HashLife {
    /// `budget` is in bytes.
    pub fn new(rule: Rule, budget: usize) -> Self {
        Self {
            store: Store::new(),
            spare: Default::default(),
            circuit: rule.into(),
            instructions: *BEST_LEVEL,
            budget,
            root: EMPTY,
            level: MIN_LEVEL,
            unfinished: Vec::new(),
            progress: 0.0,
            watch: Default::default(),
            work: 0,
            alone_until: WORK_ALONE,
        }
    }

    /// Takes these cells in place of its own. What it has learned stays.
    pub fn load(&mut self, tree: &Tree) -> Result<(), PlaneFull> {
        (self.root, self.unfinished, self.progress, self.watch) = (EMPTY, Vec::new(), 0.0, Default::default());
        self.make_room(tree.size())?;
        let ((root, level), store, spare) = (tree.root(), &self.store, &mut self.spare[0]);
        self.root = root.fold(level, |_, node| {
            let id = match node {
                Folded::Leaf(rows) => store.add_leaf(&leaf::packed(rows), spare),
                Folded::Branch(quarters) => store.join(quarters, spare),
            };
            id.expect("room was made for the whole tree")
        });
        self.level = level;
        Ok(())
    }

    pub fn to_tree(&self) -> Tree {
        let (mut made, mut size) = (FxHashMap::default(), Size::default());
        Tree::of_size(self.to_node(self.root, &mut made, &mut size), self.level, size)
    }

    /// All the work that it has done, in the time that one word of cells takes to step.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// A guess, from 0 to 1, for the step that is under way.
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Does about `fuel` work towards a step of 2^`stride` generations. At a limit the cells stay as they were.
    pub fn step(&mut self, stride: u32, fuel: u64) -> Result<Poll<()>, PlaneFull> {
        if self.root == EMPTY {
            return Ok(Poll::Ready(()));
        }
        self.make_room(ROOM_FOR_ROOTS)?;
        // Nothing can then leave the middle half in time.
        let level = (self.level + 2).max(stride + 3);
        let root = (self.level..level).fold(self.root, |root, _| self.widened(root));
        self.search(root, level, stride, fuel);
        let Some(future) = self.store.memo(root).result_for(stride) else { return Ok(Poll::Pending) };
        (self.unfinished, self.progress, self.watch) = (vec![future], 0.0, Default::default());
        self.make_room(ROOM_FOR_ROOTS)?;
        let future = self.unfinished.remove(0);
        match self.trimmed(future, level - 1) {
            (_, MAX_LEVEL..) => return Err(PlaneFull::Distance),
            trimmed => (self.root, self.level) = trimmed,
        }
        Ok(Poll::Ready(()))
    }

    fn search(&mut self, root: Id, level: u32, stride: u32, fuel: u64) {
        let is_shared = self.work >= self.alone_until && rayon::current_num_threads() > 1;
        let (store, circuit, is_over) = (&self.store, &self.circuit, &AtomicBool::new(false));
        let question = Question { store, circuit, level: self.instructions, stride, fuel, is_shared, is_over };
        let [ours, theirs] = &mut self.spare;
        let mut forwards = || question.search(root, level, ours, false);
        let (one, other) = if is_shared {
            rayon::join(forwards, || question.search(root, level, theirs, true))
        } else {
            (forwards(), Report::default())
        };
        // Two threads that share their caches' lines are far from twice as fast as one.
        let work = if is_shared { (one.work + other.work) / 4 * 3 } else { one.work };
        self.work += work;
        if (one.wasted + other.wasted) * MOST_WASTED_ONE_IN > work {
            self.alone_until = self.work + 4 * work;
        }
        self.unfinished = [one.unfinished, other.unfinished].concat();
        self.progress = self.progress.max(one.progress).max(other.progress);
    }

    fn make_room(&mut self, wanted: Size) -> Result<(), PlaneFull> {
        let roots = &mut self.unfinished;
        roots.push(self.root);
        let collections = self.store.collections;
        let has_room = self.store.grow(wanted, self.budget)
            || !self.watch.is_thrashing(&self.store, self.budget, self.work)
                && self.store.make_room(wanted, self.budget, roots);
        self.root = roots.pop().unwrap_or(EMPTY);
        if self.store.collections != collections {
            self.spare = Default::default();
        }
        if has_room { Ok(()) } else { Err(PlaneFull::Budget(self.budget >> 20)) }
    }

    fn join(&mut self, quarters: [Id; 4]) -> Id {
        self.store.join(quarters, &mut self.spare[0]).expect("room was made for the roots")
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

    fn to_node(&self, id: Id, made: &mut FxHashMap<Id, Node>, size: &mut Size) -> Node {
        if id == EMPTY {
            return Node::Empty;
        } else if let Some(node) = made.get(&id) {
            return node.clone();
        }
        let node = if id & LEAF != 0 {
            size.leaves += 1;
            Node::leaf(leaf::unpacked(&self.store.leaf(id)))
        } else {
            size.branches += 1;
            Node::branch(self.store.quarters(id).map(|quarter| self.to_node(quarter, made, size)))
        };
        made.insert(id, node.clone());
        node
    }
}
