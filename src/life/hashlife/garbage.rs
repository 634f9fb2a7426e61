//! Keeps the store within its memory limit: it grows while it may, and then forgets what is no longer needed.

use fixedbitset::FixedBitSet;

use super::{
    node_store::{Branches, EMPTY, Id, LEAF, Memo, NodeStore, leaf_id},
    pool::{MIN_CAPACITY, Pool},
};
use crate::life::tree::NodeCount;

impl<const WORDS: usize> NodeStore<WORDS> {
    /// Forgets enough for [`NodeStore::grow`] to work. Returns whether it could.
    ///
    /// `roots` are kept with their results, and are given their new ids.
    pub fn make_room(&mut self, wanted: NodeCount, max_bytes: usize, roots: &mut [Id]) -> bool {
        // What the pattern is made of will be met again, so its results are worth keeping if there is room.
        [(true, max_bytes / 2), (false, max_bytes / 8 * 7)].into_iter().any(|(keeps_results, most_used)| {
            self.collect(roots, keeps_results);
            self.grow(wanted, max_bytes) && bytes::<WORDS>(self.leaves.used(), self.branches.used()) <= most_used
        })
    }

    /// Grows the pools that are full, and adds room for `wanted` nodes. Returns false if that would pass the limit.
    pub fn grow(&mut self, wanted: NodeCount, max_bytes: usize) -> bool {
        let capacity = |now: usize, used: usize, is_full: bool, wanted: usize| {
            let grown = if is_full { now + (now / 4).max(now.min(16 * MIN_CAPACITY)) } else { now };
            grown.max(if wanted > 0 { used + wanted + MIN_CAPACITY } else { 0 })
        };
        let leaves = capacity(self.leaves.capacity(), self.leaves.used(), self.leaves.is_full(), wanted.leaves);
        let branches =
            capacity(self.branches.capacity(), self.branches.used(), self.branches.is_full(), wanted.branches);
        let fits = bytes::<WORDS>(leaves, branches) <= max_bytes && leaves.max(branches) < LEAF as usize / 2;
        if fits {
            self.leaves.grow(leaves);
            self.branches.grow(branches);
        }
        fits
    }

    fn collect(&mut self, roots: &mut [Id], keeps_results: bool) {
        let (mut leaves, mut branches) = (Marks::new(self.leaves.used()), Marks::new(self.branches.used()));
        let mut to_visit: Vec<Id> = roots.iter().flat_map(|&root| [root, self.memo(root).result()]).collect();
        while let Some(id) = to_visit.pop() {
            if id & LEAF != 0 {
                leaves.kept.insert((id & !LEAF) as usize);
            } else if !branches.kept.put(id as usize) {
                to_visit.extend(self.quarters(id));
                to_visit.extend(keeps_results.then(|| self.memo(id).result()));
            }
        }
        leaves.count();
        branches.count();
        let moved = |id: Id| if id & LEAF != 0 { leaves.moved(id & !LEAF).map(leaf_id) } else { branches.moved(id) };
        let moved_id = |id: Id| moved(id).unwrap_or(EMPTY);
        self.leaves.compact(&leaves.kept, |leaf| leaf);
        self.branches.compact(&branches.kept, |[north, south, memo]| {
            let [north, south] = bytemuck::cast(bytemuck::cast::<_, [Id; 4]>([north, south]).map(moved_id));
            let memo = moved(Memo(memo).result()).map_or(Memo::NONE, |result| Memo(memo).with_result(result));
            [north, south, memo.0]
        });
        roots.iter_mut().for_each(|root| *root = moved_id(*root));
        self.collections += 1;
    }
}

fn bytes<const WORDS: usize>(leaves: usize, branches: usize) -> usize {
    Pool::<WORDS, WORDS>::bytes_for(leaves) + Branches::bytes_for(branches)
}

/// Marks the records of a pool that stay. A record's new index is the number of marked records before it.
struct Marks {
    kept: FixedBitSet,
    kept_before_block: Vec<u32>,
}

impl Marks {
    fn new(records: usize) -> Self {
        let mut kept = FixedBitSet::with_capacity(records);
        kept.insert(EMPTY as usize);
        Self { kept, kept_before_block: Vec::new() }
    }

    fn count(&mut self) {
        let running = |sum: &mut u32, block: &usize| Some(std::mem::replace(sum, *sum + block.count_ones()));
        self.kept_before_block = self.kept.as_slice().iter().scan(0, running).collect();
    }

    fn moved(&self, index: u32) -> Option<u32> {
        let (block, bit) = ((index / usize::BITS) as usize, index % usize::BITS);
        let bits = self.kept.as_slice()[block];
        (bits >> bit & 1 == 1).then(|| self.kept_before_block[block] + (bits & ((1 << bit) - 1)).count_ones())
    }
}
