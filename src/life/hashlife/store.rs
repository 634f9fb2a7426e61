//! Every square that has been met, each once, with what its middle becomes.

use std::{
    ops::Range,
    sync::atomic::Ordering::{Acquire, Relaxed, Release},
};

use super::{
    leaf::{self, Leaf},
    pool::Pool,
};

/// A branch's index, or a leaf's with [`LEAF`] set.
pub type Id = u32;
/// At any level.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;

pub type Leaves = Pool<{ leaf::WORDS }, { leaf::WORDS }>;
/// Two words of quarters, and a memo.
pub type Branches = Pool<2, 3>;

/// A branch remembers one result: its middle after 2^`stride` generations.
#[derive(Clone, Copy)]
pub struct Memo(pub u64);

impl Memo {
    pub const NONE: Memo = Memo(0);
    /// A thread is working it out, so another had better do something else first.
    pub const BUSY: Memo = Memo(u64::MAX << 32);

    pub fn new(stride: u32, result: Id) -> Self {
        Self(u64::from(stride + 1) << 32 | u64::from(result))
    }

    pub fn result_for(self, stride: u32) -> Option<Id> {
        (self.0 >> 32 == u64::from(stride + 1)).then_some(self.result())
    }

    /// [`EMPTY`] if there is none.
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
pub struct Spare {
    leaves: Range<u32>,
    branches: Range<u32>,
}

/// Whatever adds a node answers `None` when there is no room for it.
pub struct Store {
    pub leaves: Leaves,
    pub branches: Branches,
    /// Each one changes every id.
    pub collections: u64,
}

impl Store {
    pub fn new() -> Self {
        Self { leaves: Pool::new(), branches: Pool::new(), collections: 0 }
    }

    #[inline(always)]
    pub fn add_leaf(&self, leaf: &Leaf, spare: &mut Spare) -> Option<Id> {
        self.leaves.index_of(leaf, &mut spare.leaves).map(leaf_id)
    }

    #[inline(always)]
    pub fn join(&self, quarters: [Id; 4], spare: &mut Spare) -> Option<Id> {
        self.branches.index_of(&bytemuck::cast(quarters), &mut spare.branches)
    }

    /// Their cache misses overlap, which is faster than one by one.
    #[inline(always)]
    pub fn join_all<const N: usize>(&self, all: [[Id; 4]; N], spare: &mut Spare) -> Option<[Id; N]> {
        all.iter().for_each(|&quarters| self.branches.warm(&bytemuck::cast(quarters)));
        let mut joined = [EMPTY; N];
        for (id, quarters) in joined.iter_mut().zip(all) {
            *id = self.join(quarters, spare)?;
        }
        Some(joined)
    }

    /// The node half as wide in the middle of these four.
    #[inline(always)]
    pub fn middle(&self, quarters: [Id; 4], spare: &mut Spare) -> Option<Id> {
        if quarters.iter().any(|id| id & LEAF != 0) {
            self.add_leaf(&leaf::middle(&quarters.map(|id| self.leaf(id))), spare)
        } else {
            self.join(std::array::from_fn(|index| self.quarters(quarters[index])[3 - index]), spare)
        }
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> Leaf {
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
