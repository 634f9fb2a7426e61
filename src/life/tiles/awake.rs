//! Which rows of which tiles the next step must compute.

/// Only a *watched* tile may be woken. Each step looks at just those tiles, so waking is one OR and needs no list.
#[derive(Clone, Debug, Default)]
pub struct Awake {
    /// For the tile in each slot, one bit for each row that is awake.
    rows: Vec<u64>,
    watching: Vec<Watching>,
    watched: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Watching {
    Nothing,
    Tile,
    TileAndNeighbours,
}

impl Awake {
    pub fn make_room_for(&mut self, tiles: usize) {
        self.rows.resize(tiles, 0);
        self.watching.resize(tiles, Watching::Nothing);
    }

    pub fn watch(&mut self, slot: usize) {
        if self.watching[slot] == Watching::Nothing && slot != super::MISSING {
            self.watching[slot] = Watching::Tile;
            self.watched.push(slot);
        }
    }

    /// Stops watching the tiles that are asleep, and returns their slots.
    pub fn unwatch_sleepers(&mut self) -> Vec<usize> {
        for &slot in &self.watched {
            self.watching[slot] = if self.rows[slot] == 0 { Watching::Nothing } else { Watching::Tile };
        }
        self.watched.extract_if(.., |slot| self.rows[*slot] == 0).collect()
    }

    #[inline(always)]
    pub fn has(&self, slot: usize) -> bool {
        self.rows[slot] != 0
    }

    #[inline(always)]
    pub fn add(&mut self, slot: usize, rows: u64) {
        self.rows[slot] |= rows;
    }

    /// Wakes rows of each of a watched tile's neighbours.
    #[inline(always)]
    pub fn add_around(&mut self, slot: usize, neighbours: &[u32; 8], their_rows: [u64; 8]) {
        if self.watching[slot] != Watching::TileAndNeighbours {
            self.watch_around(slot, neighbours);
        }
        let by_slot = &mut self.rows[..];
        neighbours.iter().zip(their_rows).for_each(|(&slot, rows)| by_slot[slot as usize] |= rows);
    }

    #[cold]
    fn watch_around(&mut self, slot: usize, neighbours: &[u32; 8]) {
        neighbours.iter().for_each(|&neighbour| self.watch(neighbour as usize));
        self.watching[slot] = Watching::TileAndNeighbours;
    }

    pub fn clear(&mut self, slot: usize) {
        self.rows[slot] = 0;
    }

    pub fn copy(&mut self, to: usize, source: &Awake, from: usize) {
        self.rows[to] = source.rows[from];
        self.watch(to);
    }

    /// Replaces `updates` with the tiles that are awake, and puts those tiles to sleep.
    #[inline(always)]
    pub fn drain_into(&mut self, updates: &mut Vec<TileUpdate>) {
        updates.resize(self.watched.len(), TileUpdate::default());
        let (by_slot, places, mut count) = (&mut self.rows[..], &mut updates[..], 0);
        // Which tiles are awake cannot be predicted, so this loop does not branch on it.
        for &slot in &self.watched {
            let rows = std::mem::take(&mut by_slot[slot]);
            (places[count].slot, places[count].rows) = (slot, rows);
            count += usize::from(rows != 0);
        }
        updates.truncate(count);
    }

    /// Replaces `updates` with the tiles that are awake.
    pub fn list_into(&mut self, updates: &mut Vec<TileUpdate>) {
        self.drain_into(updates);
        updates.iter().for_each(|update| self.add(update.slot, update.rows));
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
