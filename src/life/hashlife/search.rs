//! The recursion that gives the future of a square's middle from the futures of smaller squares.
//!
//! It gives up when its fuel or the store's room runs out. All that it had finished is remembered, so the next search
//! soon comes back to the same place. Two threads search at once in opposite orders, each leaving for later what the
//! other is busy with.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Level;

use super::{
    leaf,
    store::{EMPTY, Id, Memo, Spare, Store},
};
use crate::life::{kernel::Circuit, tree::TILE_LEVEL};

/// In the time that one word of cells takes to step.
const BRANCH_COST: u64 = 300;
const TILE_COST: u64 = 100;
const TILE_GENERATION_COST: u64 = 30;

/// What the threads of a search have in common.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub store: &'a Store,
    pub circuit: &'a Circuit,
    pub level: Level,
    /// It looks 2^`stride` generations ahead, or as far as a node's size allows.
    pub stride: u32,
    pub fuel: u64,
    pub is_shared: bool,
    pub is_over: &'a AtomicBool,
}

/// How far a search got.
#[derive(Default)]
pub struct Report {
    pub work: u64,
    /// The part of it that the other thread finished first.
    pub wasted: u64,
    /// If it gave up: the nodes that it was in the middle of, and a guess from 0 to 1.
    pub unfinished: Vec<Id>,
    pub progress: f32,
}

struct Search<'a> {
    question: Question<'a>,
    spare: &'a mut Spare,
    is_backwards: bool,
    report: Report,
}

impl Question<'_> {
    /// The answer, if there is one, is left as the root's memo.
    pub fn search(self, root: Id, level: u32, spare: &mut Spare, is_backwards: bool) -> Report {
        let mut search = Search { question: self, spare, is_backwards, report: Report::default() };
        search.futures([root], level, 0, 1);
        self.is_over.store(true, Relaxed);
        search.report
    }
}

impl Search<'_> {
    /// These are the parts from `first` on, out of `parts`, of the work on the node above.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], level: u32, first: usize, parts: usize) -> Option<[Id; N]> {
        let (store, stride) = (self.question.store, self.question.stride.min(level - 2));
        let (mut futures, mut unknown) = ([EMPTY; N], 0_u32);
        for (index, &node) in nodes.iter().enumerate() {
            let known = store.memo(node).result_for(stride);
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
            let Some(future) = memo.result_for(stride).or_else(|| self.work_out(nodes[index], level, stride)) else {
                let done = first + N - unknown.count_ones() as usize;
                self.report.progress = (done as f32 + self.report.progress) / parts as f32;
                self.report.unfinished.extend(nodes);
                return None;
            };
            futures[index] = future;
            (unknown, put_off) = (unknown & !(1 << index), put_off & !(1 << index));
        }
        Some(futures)
    }

    fn work_out(&mut self, node: Id, level: u32, stride: u32) -> Option<Id> {
        let Question { store, circuit, fuel, is_shared, is_over, .. } = self.question;
        if self.report.work > fuel || is_over.load(Relaxed) {
            return None;
        }
        if is_shared {
            store.set_memo(node, Memo::BUSY);
        }
        let cost = if level == TILE_LEVEL { TILE_COST + (TILE_GENERATION_COST << stride) } else { BRANCH_COST };
        self.report.work += cost;
        let future = if level == TILE_LEVEL {
            let tile = store.quarters(node).map(|id| store.leaf(id));
            store.add_leaf(&leaf::future(self.question.level, circuit, &tile, 1 << stride), self.spare)
        } else {
            self.combine(store.quarters(node), level, stride == level - 2)
        };
        if store.memo(node).result_for(stride).is_some() {
            self.report.wasted += cost;
        } else {
            store.set_memo(node, future.map_or(Memo::NONE, |future| Memo::new(stride, future)));
        }
        future
    }

    /// Nine overlapping squares go one way into the future. For a full stride, four made from those go as far again.
    #[inline(always)]
    fn combine(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32, is_full_stride: bool) -> Option<Id> {
        let store = self.question.store;
        let [a, b, c, d] = [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let [north, west, centre, east, south] = store.join_all(between, self.spare)?;
        let (nine, parts) = ([nw, north, ne, west, centre, east, sw, south, se], if is_full_stride { 13 } else { 9 });
        let halfway = self.futures(nine, level - 1, 0, parts)?;
        let four = [0, 1, 3, 4].map(|at| [halfway[at], halfway[at + 1], halfway[at + 3], halfway[at + 4]]);
        let future = self.finish(four, level, is_full_stride);
        if future.is_none() {
            self.report.unfinished.extend(nine);
        }
        future
    }

    #[inline(always)]
    fn finish(&mut self, four: [[Id; 4]; 4], level: u32, is_full_stride: bool) -> Option<Id> {
        let store = self.question.store;
        let quarters = if is_full_stride {
            let four = store.join_all(four, self.spare)?;
            self.futures(four, level - 1, 9, 13)?
        } else {
            let mut middle = |index: usize| store.middle(four[index], self.spare);
            [middle(0)?, middle(1)?, middle(2)?, middle(3)?]
        };
        store.join(quarters, self.spare)
    }
}
