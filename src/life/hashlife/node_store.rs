//! Every square that has been met, each once, with what its middle becomes.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::pool::{Pool, Probe, Reservation};

/// A branch's index, or a leaf's with [`LEAF`] set.
pub type Id = u32;
/// The id of an empty square of any level.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;

/// A branch's record is two words of quarters, and a memo.
pub type Branches = Pool<2, 3>;

/// A branch remembers one result: its middle after 2^`exponent` generations.
#[derive(Clone, Copy)]
pub struct Memo(pub u64);

impl Memo {
    pub const NONE: Memo = Memo(0);
    /// One thread is working the result out, so another should do something else first.
    pub const BUSY: Memo = Memo(u64::MAX << 32);

    pub fn new(exponent: u32, result: Id) -> Self {
        Self(u64::from(exponent + 1) << 32 | u64::from(result))
    }

    pub fn result_for(self, exponent: u32) -> Option<Id> {
        (self.0 >> 32 == u64::from(exponent + 1)).then_some(self.result())
    }

    /// Returns [`EMPTY`] if there is no result.
    pub fn result(self) -> Id {
        self.0 as Id
    }

    pub fn with_result(self, result: Id) -> Self {
        Self(self.0 >> 32 << 32 | u64::from(result))
    }

    pub fn is_busy(self) -> bool {
        self.0 == Self::BUSY.0
    }
}

/// The unused indices that one thread holds.
#[derive(Default)]
pub struct ReservedIds {
    leaves: Reservation,
    branches: Reservation,
}

impl ReservedIds {
    pub fn set_shared(&mut self, is_shared: bool) {
        (self.leaves.is_shared, self.branches.is_shared) = (is_shared, is_shared);
    }
}

/// Each method that adds a node returns `None` when there is no room for it.
pub struct NodeStore<const WORDS: usize> {
    pub leaves: Pool<WORDS, WORDS>,
    pub branches: Branches,
    /// The number of garbage collections so far. Each one changes every id.
    pub collections: u64,
}

impl<const WORDS: usize> NodeStore<WORDS> {
    pub fn new() -> Self {
        Self { leaves: Pool::new(), branches: Pool::new(), collections: 0 }
    }

    #[inline(always)]
    pub fn add_leaf(&self, leaf: &[u64; WORDS], reserved: &mut ReservedIds) -> Option<Id> {
        self.leaves.index_of(leaf, self.leaves.probe(leaf), &mut reserved.leaves).map(leaf_id)
    }

    #[inline(always)]
    pub fn join(&self, quarters: [Id; 4], reserved: &mut ReservedIds) -> Option<Id> {
        let [id] = self.join_all([quarters], reserved)?;
        Some(id)
    }

    /// Joins several sets of quarters, which is faster than one by one because their cache misses overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&self, all: [[Id; 4]; N], reserved: &mut ReservedIds) -> Option<[Id; N]> {
        let (mut probes, mut joined) = ([Probe::default(); N], [EMPTY; N]);
        for index in 0..N {
            probes[index] = self.branches.probe(&key_of(all[index]));
        }
        for index in 0..N {
            joined[index] = self.branches.index_of(&key_of(all[index]), probes[index], &mut reserved.branches)?;
        }
        Some(joined)
    }

    /// The node half as wide in the middle of these four.
    #[inline(always)]
    pub fn middle(
        &self,
        quarters: [Id; 4],
        of_leaves: impl Fn(&[[u64; WORDS]; 4]) -> [u64; WORDS],
        reserved: &mut ReservedIds,
    ) -> Option<Id> {
        if quarters.iter().any(|id| id & LEAF != 0) {
            self.add_leaf(&of_leaves(&quarters.map(|id| self.leaf(id))), reserved)
        } else {
            self.join(std::array::from_fn(|index| self.quarters(quarters[index])[3 - index]), reserved)
        }
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> [u64; WORDS] {
        self.leaves.key(id & !LEAF)
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        bytemuck::cast(self.branches.key(id))
    }

    #[inline(always)]
    pub fn memo(&self, id: Id) -> Memo {
        Memo(self.branches.record(id)[2].load(Acquire))
    }

    #[inline(always)]
    pub fn set_memo(&self, id: Id, memo: Memo) {
        self.branches.record(id)[2].store(memo.0, if memo.is_busy() { Relaxed } else { Release });
    }
}

pub fn leaf_id(index: u32) -> Id {
    if index == 0 { EMPTY } else { index | LEAF }
}

#[inline(always)]
fn key_of([nw, ne, sw, se]: [Id; 4]) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}
