//! The recursion that gives the future of a square's middle from the futures of smaller squares.
//!
//! A search gives up at its work limit, or when the store is full. All that it finished is remembered, so the next one
//! soon comes back to the same place. Two threads search at once in opposite orders, each leaving for later what the
//! other is busy with.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    bottom::Bottom,
    node_store::{EMPTY, Id, Memo, NodeStore, ReservedIds},
};

/// What the threads of a search have in common.
pub struct SharedSearch<'a, B, const WORDS: usize> {
    pub store: &'a NodeStore<WORDS>,
    pub bottom: &'a B,
    /// The search looks 2^`exponent` generations ahead, or as far as a node's size allows.
    pub exponent: u32,
    pub work_limit: u64,
    pub has_two_threads: bool,
    pub is_over: &'a AtomicBool,
}

/// How far a search got.
#[derive(Default)]
pub struct SearchOutcome {
    pub work: u64,
    /// The part of the work that the other thread finished first.
    pub wasted: u64,
    /// The nodes that the search was in the middle of, if it gave up. `progress` then estimates its share, from 0 to 1.
    pub unfinished: Vec<Id>,
    pub progress: f32,
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct ThreadState<Scratch> {
    pub reserved: ReservedIds,
    scratch: Scratch,
}

struct ThreadSearch<'a, B: Bottom<WORDS>, const WORDS: usize> {
    shared: SharedSearch<'a, B, WORDS>,
    reserved: &'a mut ReservedIds,
    scratch: &'a mut B::Scratch,
    is_backwards: bool,
    outcome: SearchOutcome,
}

impl<B: Bottom<WORDS>, const WORDS: usize> SharedSearch<'_, B, WORDS> {
    /// Leaves the answer, if it finds one, in the root's memo.
    pub fn search(
        &self,
        root: Id,
        level: u32,
        thread: &mut ThreadState<B::Scratch>,
        is_backwards: bool,
    ) -> SearchOutcome {
        let ThreadState { reserved, scratch } = thread;
        reserved.set_shared(self.has_two_threads);
        let mut search = ThreadSearch {
            shared: Self { ..*self },
            reserved,
            scratch,
            is_backwards,
            outcome: SearchOutcome::default(),
        };
        search.futures([root], level, 0, 1);
        self.is_over.store(true, Relaxed);
        search.outcome
    }
}

impl<B: Bottom<WORDS>, const WORDS: usize> ThreadSearch<'_, B, WORDS> {
    /// Finds each node's future. For the progress, the nodes are the parts from `first` on of their parent's `parts`.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], level: u32, first: usize, parts: usize) -> Option<[Id; N]> {
        let (store, exponent) = (self.shared.store, self.shared.exponent.min(level - 2));
        let (mut futures, mut unknown) = ([EMPTY; N], 0_u32);
        for (index, &node) in nodes.iter().enumerate() {
            let known = store.memo(node).result_for(exponent);
            futures[index] = known.unwrap_or(EMPTY);
            unknown |= u32::from(known.is_none() & (node != EMPTY)) << index;
        }
        let mut put_off = 0;
        while unknown != 0 {
            let choice = if unknown == put_off { unknown } else { unknown & !put_off };
            let index = if self.is_backwards { choice.ilog2() } else { choice.trailing_zeros() } as usize;
            let memo = store.memo(nodes[index]);
            if memo.is_busy() && put_off >> index & 1 == 0 {
                put_off |= 1 << index;
                continue;
            }
            let Some(future) = memo.result_for(exponent).or_else(|| self.work_out(nodes[index], level, exponent))
            else {
                let done = first + N - unknown.count_ones() as usize;
                self.outcome.progress = (done as f32 + self.outcome.progress) / parts as f32;
                self.outcome.unfinished.extend(nodes);
                return None;
            };
            futures[index] = future;
            (unknown, put_off) = (unknown & !(1 << index), put_off & !(1 << index));
        }
        Some(futures)
    }

    fn work_out(&mut self, node: Id, level: u32, exponent: u32) -> Option<Id> {
        let SharedSearch { store, work_limit, has_two_threads, is_over, .. } = self.shared;
        if self.outcome.work > work_limit || is_over.load(Relaxed) {
            return None;
        }
        if has_two_threads {
            store.set_memo(node, Memo::BUSY);
        }
        let is_tile = level == B::LEVEL + 1;
        let cost = if is_tile { B::tile_cost(1 << exponent) } else { B::BRANCH_COST };
        self.outcome.work += cost;
        let future = if is_tile {
            let leaf = self.step_tile(node, 1 << exponent);
            store.add_leaf(&leaf, self.reserved)
        } else {
            self.combine(store.quarters(node), level, exponent == level - 2)
        };
        if store.memo(node).result_for(exponent).is_some() {
            self.outcome.wasted += cost;
        } else {
            store.set_memo(node, future.map_or(Memo::NONE, |future| Memo::new(exponent, future)));
        }
        future
    }

    #[inline(never)]
    fn step_tile(&mut self, node: Id, generations: u32) -> [u64; WORDS] {
        let SharedSearch { store, bottom, .. } = self.shared;
        let [nw, ne, sw, se] = store.quarters(node);
        let tile = [store.leaf(nw), store.leaf(ne), store.leaf(sw), store.leaf(se)];
        bottom.future(self.scratch, &tile, generations)
    }

    /// Advances nine overlapping squares. For a full step, four squares made from those then advance as far again.
    #[inline(always)]
    fn combine(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32, is_full_step: bool) -> Option<Id> {
        let store = self.shared.store;
        let [a, b, c, d] = [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let [north, west, centre, east, south] = store.join_all(between, self.reserved)?;
        let (nine, parts) = ([nw, north, ne, west, centre, east, sw, south, se], if is_full_step { 13 } else { 9 });
        let halfway = self.futures(nine, level - 1, 0, parts)?;
        let from = |at: usize| [halfway[at], halfway[at + 1], halfway[at + 3], halfway[at + 4]];
        let four = [from(0), from(1), from(3), from(4)];
        let future = self.finish(four, level, is_full_step);
        if future.is_none() {
            self.outcome.unfinished.extend(nine);
        }
        future
    }

    #[inline(always)]
    fn finish(&mut self, four: [[Id; 4]; 4], level: u32, is_full_step: bool) -> Option<Id> {
        let store = self.shared.store;
        let quarters = if is_full_step {
            let four = store.join_all(four, self.reserved)?;
            self.futures(four, level - 1, 9, 13)?
        } else {
            let mut middle = |index: usize| store.middle(four[index], B::middle, self.reserved);
            [middle(0)?, middle(1)?, middle(2)?, middle(3)?]
        };
        store.join(quarters, self.reserved)
    }
}
