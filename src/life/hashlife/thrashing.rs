//! Notices a memory limit that is too low: results are forgotten to make room, only to be worked out again.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::node_store::{EMPTY, Id, LEAF, NodeStore};

/// A step is judged whenever it has had this many more collections and done this much more work (about a second).
const COLLECTIONS: u64 = 16;
const WORK: u64 = 1_000_000_000;
/// A step is thrashing if fewer than one result in this many is new.
const NEW_ONE_IN: u64 = 30;
const SAMPLES_A_COLLECTION: usize = 500;
/// This rough size tells how many results fit in the memory limit.
const BYTES_A_RESULT: usize = 40;
const MOST_REMEMBERED: usize = 200_000;

/// Watches a single step.
#[derive(Default)]
pub struct ThrashingDetector {
    collections: u64,
    /// The hashes of a sample of the squares that have had a result.
    seen: FxHashSet<u64>,
    recent: SinceLastCheck,
}

#[derive(Default)]
struct SinceLastCheck {
    work_before: u64,
    collections: u64,
    sampled: u64,
    new: u64,
}

impl ThrashingDetector {
    /// Call this before each collection, with the total work so far. Most steps end before the first sample is taken.
    pub fn detect<const WORDS: usize>(&mut self, store: &NodeStore<WORDS>, max_bytes: usize, work: u64) -> bool {
        self.collections += 1;
        if self.collections <= COLLECTIONS {
            self.recent.work_before = work;
            return false;
        }
        self.sample(store, (max_bytes / BYTES_A_RESULT / SAMPLES_A_COLLECTION).max(1) as u64);
        if self.recent.collections < COLLECTIONS || work - self.recent.work_before < WORK {
            return false;
        }
        let SinceLastCheck { sampled, new, .. } =
            std::mem::replace(&mut self.recent, SinceLastCheck { work_before: work, ..SinceLastCheck::default() });
        new * NEW_ONE_IN < sampled
    }

    fn sample<const WORDS: usize>(&mut self, store: &NodeStore<WORDS>, one_in: u64) {
        if self.seen.len() > MOST_REMEMBERED {
            self.seen.clear();
        }
        let mut hashes = vec![0; store.branches.used()];
        for id in (1..hashes.len() as Id).filter(|&id| store.memo(id).result() != EMPTY) {
            let hash = hash_of(id, store, &mut hashes);
            if (hash >> 16).is_multiple_of(one_in) {
                self.recent.sampled += 1;
                self.recent.new += u64::from(self.seen.insert(hash));
            }
        }
        self.recent.collections += 1;
    }
}

/// Hashes a square by its cells, since a collection changes every id. `known` caches each branch's hash, or holds 0.
fn hash_of<const WORDS: usize>(id: Id, store: &NodeStore<WORDS>, known: &mut [u64]) -> u64 {
    if id & LEAF != 0 {
        return FxBuildHasher.hash_one(store.leaf(id));
    } else if id != EMPTY && known[id as usize] == 0 {
        known[id as usize] = FxBuildHasher.hash_one(store.quarters(id).map(|quarter| hash_of(quarter, store, known)));
    }
    known[id as usize]
}
