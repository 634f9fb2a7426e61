//! Which rows of which tiles the next step must compute.

use fixedbitset::FixedBitSet;

/// Only a *watched* tile may be woken. Each step looks at just those tiles, so waking is one OR and needs no list.
#[derive(Clone, Debug, Default)]
pub struct Awake {
    /// For the tile in each slot, one bit for each row that is awake.
    rows: Vec<u64>,
    watched: Vec<usize>,
    is_watched: FixedBitSet,
}

impl Awake {
    pub fn make_room_for(&mut self, tiles: usize) {
        self.rows.resize(tiles, 0);
        self.is_watched.grow(tiles);
    }

    pub fn watch(&mut self, slot: usize) {
        if !self.is_watched.put(slot) {
            self.watched.push(slot);
        }
    }

    /// Returns the slots that were watched, and goes on watching those that are awake.
    pub fn unwatch_sleepers(&mut self) -> Vec<usize> {
        let watched = self.watched.clone();
        watched.iter().for_each(|&slot| self.is_watched.set(slot, self.rows[slot] != 0));
        self.watched.retain(|&slot| self.rows[slot] != 0);
        watched
    }

    pub fn has(&self, slot: usize) -> bool {
        self.rows[slot] != 0
    }

    #[inline(always)]
    pub fn add(&mut self, slot: usize, rows: u64) {
        self.rows[slot] |= rows;
    }

    #[inline(always)]
    pub fn add_each(&mut self, slots: [u32; 8], rows: [u64; 8]) {
        let by_slot = &mut self.rows[..];
        slots.into_iter().zip(rows).for_each(|(slot, rows)| by_slot[slot as usize] |= rows);
    }

    pub fn clear(&mut self, slot: usize) {
        self.rows[slot] = 0;
    }

    /// Replaces `updates` with the tiles that are awake, and puts those tiles to sleep.
    pub fn drain_into(&mut self, updates: &mut Vec<TileUpdate>) {
        updates.resize(self.watched.len(), TileUpdate::default());
        let mut count = 0;
        // Which tiles are awake cannot be predicted, so this loop does not branch on it.
        for &slot in &self.watched {
            let rows = std::mem::take(&mut self.rows[slot]);
            updates[count] = TileUpdate { slot, rows, ..TileUpdate::default() };
            count += usize::from(rows != 0);
        }
        updates.truncate(count);
    }
}

/// One tile's share of a step. Before the step `rows` are those to compute, and after it they are those that changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileUpdate {
    pub slot: usize,
    pub rows: u64,
    /// The rows that changed in the first column, and in the last.
    pub west: u64,
    pub east: u64,
}
