//! Notices a budget that is too small: results are forgotten to make room, only to be worked out again.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::store::{EMPTY, Id, LEAF, Store};

/// A step is judged each time that it has had so many collections, and has done so much work: about a second.
const COLLECTIONS: u64 = 16;
const WORK: u64 = 1_000_000_000;
/// It is thrashing if fewer than one result in so many is new.
const NEW_ONE_IN: u64 = 30;
const SAMPLES_A_COLLECTION: usize = 500;
/// Roughly, to tell how many results a budget holds.
const BYTES_A_RESULT: usize = 40;
const MOST_REMEMBERED: usize = 200_000;

/// For one step.
#[derive(Default)]
pub struct Watch {
    collections: u64,
    /// A sample of the squares that have had a result, by their cells.
    seen: FxHashSet<u64>,
    /// Since the last judgement.
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    work_before: u64,
    collections: u64,
    sampled: u64,
    new: u64,
}

impl Watch {
    /// Call before each collection, with all the work so far. Most steps end before it takes its first sample.
    pub fn is_thrashing(&mut self, store: &Store, budget: usize, work: u64) -> bool {
        self.collections += 1;
        if self.collections <= COLLECTIONS {
            self.tally.work_before = work;
            return false;
        }
        self.sample(store, (budget / BYTES_A_RESULT / SAMPLES_A_COLLECTION).max(1) as u64);
        if self.tally.collections < COLLECTIONS || work - self.tally.work_before < WORK {
            return false;
        }
        let Tally { sampled, new, .. } =
            std::mem::replace(&mut self.tally, Tally { work_before: work, ..Tally::default() });
        new * NEW_ONE_IN < sampled
    }

    fn sample(&mut self, store: &Store, one_in: u64) {
        if self.seen.len() > MOST_REMEMBERED {
            self.seen.clear();
        }
        let mut hashes = vec![0; store.branches.used()];
        for id in (1..hashes.len() as Id).filter(|&id| store.memo(id).result() != EMPTY) {
            let hash = hash_of(id, store, &mut hashes);
            if (hash >> 16).is_multiple_of(one_in) {
                self.tally.sampled += 1;
                self.tally.new += u64::from(self.seen.insert(hash));
            }
        }
        self.tally.collections += 1;
    }
}

/// Of a square's cells, since a collection changes every id. `known` has those of branches so far, or 0.
fn hash_of(id: Id, store: &Store, known: &mut [u64]) -> u64 {
    if id & LEAF != 0 {
        return FxBuildHasher.hash_one(store.leaf(id));
    } else if id != EMPTY && known[id as usize] == 0 {
        known[id as usize] = FxBuildHasher.hash_one(store.quarters(id).map(|quarter| hash_of(quarter, store, known)));
    }
    known[id as usize]
}
