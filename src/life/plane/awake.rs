//! Which rows of which tiles the next step must compute.

/// Adding to it takes no branch.
#[derive(Clone, Debug, Default)]
pub struct Awake {
    /// By slot.
    rows: Vec<u64>,
    /// The first `count` are the slots that have rows. There is always room for one tile's neighbours more.
    slots: Vec<u32>,
    count: usize,
}

impl Awake {
    pub fn make_room_for(&mut self, tiles: usize) {
        self.rows.resize(tiles, 0);
        self.slots.resize(tiles + 8, 0);
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn has(&self, slot: usize) -> bool {
        self.rows[slot] != 0
    }

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, slots: [u32; N], rows: [u64; N]) {
        let (room, mut added) = (&mut self.slots[self.count..][..N], 0);
        let rows_by_slot = &mut self.rows[..];
        for (slot, rows) in slots.into_iter().zip(rows) {
            let before = rows_by_slot[slot as usize];
            rows_by_slot[slot as usize] = before | rows;
            room[added] = slot;
            added += usize::from((before == 0) & (rows != 0));
        }
        self.count += added;
    }

    /// Each slot with its rows.
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, u64)> {
        let slots = self.slots[..std::mem::take(&mut self.count)].iter().map(|&slot| slot as usize);
        slots.map(|slot| (slot, std::mem::take(&mut self.rows[slot])))
    }
}
