//! A hash set of small records, each known by its index. Several threads can add to it at once, without a lock.

use std::{
    ops::Range,
    sync::atomic::{
        AtomicU32, AtomicU64, AtomicUsize,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use fixedbitset::FixedBitSet;

/// A thread reserves this many indices at a time.
const CHUNK: usize = 32;
pub const MIN_CAPACITY: usize = 8 * CHUNK;

/// A record is `SIZE` words, of which the first `KEY` identify it. Record 0, and any that is unused, is all zeros.
pub struct Pool<const KEY: usize, const SIZE: usize> {
    records: Vec<[AtomicU64; SIZE]>,
    /// The table uses open addressing. The low bits of a slot are an index, and the rest are part of the key's hash.
    table: Vec<AtomicU32>,
    handed_out: AtomicUsize,
}

/// The unused indices that one thread holds.
#[derive(Default)]
pub struct Reservation {
    indices: Range<u32>,
    /// Whether another thread may be adding keys too, which makes adding slower.
    pub is_shared: bool,
}

/// A key's first place in the table, the part of its hash that a slot keeps, and what that place held.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    place: usize,
    mark: u32,
    slot: u32,
}

impl<const KEY: usize, const SIZE: usize> Pool<KEY, SIZE> {
    pub fn new() -> Self {
        let mut pool = Self { records: Vec::new(), table: Vec::new(), handed_out: AtomicUsize::new(1) };
        pool.grow(MIN_CAPACITY);
        pool
    }

    pub fn bytes_for(capacity: usize) -> usize {
        capacity * size_of::<[u64; SIZE]>() + slots_for(capacity) * size_of::<u32>()
    }

    pub fn capacity(&self) -> usize {
        self.records.len()
    }

    pub fn used(&self) -> usize {
        self.handed_out.load(Relaxed).min(self.capacity())
    }

    pub fn is_full(&self) -> bool {
        self.handed_out.load(Relaxed) > self.capacity()
    }

    #[inline(always)]
    pub fn record(&self, index: u32) -> &[AtomicU64; SIZE] {
        &self.records[index as usize]
    }

    #[inline(always)]
    pub fn key(&self, index: u32) -> [u64; KEY] {
        let record = self.record(index);
        std::array::from_fn(|word| record[word].load(Relaxed))
    }

    /// Works out where a key will be looked for, and starts to fetch that place.
    #[inline(always)]
    pub fn probe(&self, key: &[u64; KEY]) -> Probe {
        let (hash, mask) = (hash(key), self.table.len() as u32 - 1);
        let place = (hash as u32 & mask) as usize;
        Probe { place, mark: (hash >> 32) as u32 & !mask, slot: self.table[place].load(Acquire) }
    }

    /// Finds or adds a key and returns its index, or `None` if the pool is full.
    #[inline(always)]
    pub fn index_of(&self, key: &[u64; KEY], probe: Probe, reserved: &mut Reservation) -> Option<u32> {
        if key.iter().fold(0, |all, word| all | word) == 0 {
            return Some(0);
        }
        let (Probe { mut place, mark, mut slot }, mask) = (probe, self.table.len() as u32 - 1);
        loop {
            if slot == 0 {
                if let Some(index) = self.claim(place, mark, key, reserved)? {
                    return Some(index);
                }
            } else if slot & !mask == mark && self.key(slot & mask) == *key {
                return Some(slot & mask);
            } else {
                place = (place + 1) & mask as usize;
            }
            slot = self.table[place].load(Acquire);
        }
    }

    /// Stores a new key. The outer `None` means that the pool is full, and the inner that the slot has been taken.
    #[inline(always)]
    fn claim(&self, place: usize, mark: u32, key: &[u64; KEY], reserved: &mut Reservation) -> Option<Option<u32>> {
        let (indices, slot) = (&mut reserved.indices, &self.table[place]);
        if Range::is_empty(indices) {
            let start = self.handed_out.fetch_add(CHUNK, Relaxed);
            *indices = (start + CHUNK <= self.capacity()).then_some(start as u32..(start + CHUNK) as u32)?;
        }
        if slot.load(Relaxed) != 0 {
            return Some(None);
        }
        let record = self.record(indices.start);
        for (stored, &word) in record.iter().zip(key) {
            stored.store(word, Relaxed);
        }
        if !reserved.is_shared {
            slot.store(mark | indices.start, Relaxed);
        } else if slot.compare_exchange(0, mark | indices.start, Release, Relaxed).is_err() {
            record.iter().for_each(|stored| stored.store(0, Relaxed));
            return Some(None);
        }
        Some(indices.next())
    }

    pub fn grow(&mut self, capacity: usize) {
        *self.handed_out.get_mut() = self.used().max(1);
        self.records.reserve_exact(capacity - self.records.len());
        self.records.resize_with(capacity, || [const { AtomicU64::new(0) }; SIZE]);
        if self.table.len() != slots_for(capacity) {
            self.rebuild_table();
        }
    }

    /// Moves the records that are `kept` to the front, in their order, and changes each with `rewrite`.
    pub fn compact(&mut self, kept: &FixedBitSet, rewrite: impl Fn([u64; SIZE]) -> [u64; SIZE]) {
        for (to, from) in kept.ones().enumerate() {
            self.records[to] = rewrite(self.records[from].each_mut().map(|word| *word.get_mut())).map(AtomicU64::new);
        }
        *self.handed_out.get_mut() = kept.count_ones(..);
        self.records.truncate(kept.count_ones(..));
        self.records.shrink_to_fit();
        self.table = Vec::new();
        self.grow(self.records.len() + MIN_CAPACITY);
    }

    fn rebuild_table(&mut self) {
        // Free the old table first, so that the two never take memory together.
        self.table = Vec::new();
        self.table.resize_with(slots_for(self.capacity()), AtomicU32::default);
        for index in 1..self.used() as u32 {
            let key = self.key(index);
            if key != [0; KEY] {
                let Probe { mut place, mark, .. } = self.probe(&key);
                while *self.table[place].get_mut() != 0 {
                    place = (place + 1) & (self.table.len() - 1);
                }
                *self.table[place].get_mut() = mark | index;
            }
        }
    }
}

/// The table is never more than two thirds full.
fn slots_for(capacity: usize) -> usize {
    (capacity + capacity / 2).next_power_of_two()
}

#[inline(always)]
fn hash<const KEY: usize>(key: &[u64; KEY]) -> u64 {
    let mix = |a: u64, b: u64| {
        let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
        product as u64 ^ (product >> 64) as u64
    };
    let pairs = key.as_chunks::<2>().0.iter();
    let sum = pairs.fold(0_u64, |sum, &[a, b]| sum.wrapping_mul(0xf135_7aea_2e62_a9c5).wrapping_add(mix(a, b)));
    mix(sum, 0)
}
