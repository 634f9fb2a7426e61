//! A sparse set of 64x64 tiles on any surface, of which only the active rows are stepped.
//!
//! Even and odd generations are kept in two pools, so a step overwrites the generation before last. Where nothing
//! nearby differs from two generations ago, the pool already holds the right answer. That skips empty space, still
//! lifes and blinkers alike. A row that does differ *wakes* the rows round it for the next step.

mod awake;
mod bands;
mod bounds;
mod step;
#[cfg(test)]
mod tests;

use fixedbitset::FixedBitSet;
use rayon::iter::Either;
use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    awake::{Awake, TileUpdate},
    bounds::{Bounds, Place, REACH, TileExtent, distance, tile_area},
};
use super::{
    Area, Cell, PlaneFull, Rule, Surface, Word,
    grid::words_mut,
    kernel::{self, BitRule, Circuit, GHOST_ROWS},
};

const SIDE: usize = 64;
/// The number of words in a tile, which is one strip.
const STRIDE: usize = SIDE + GHOST_ROWS;
pub const MAX_TILES: usize = 100_000;

/// The tile in slot 0 is always dead, and stands in for every missing neighbour.
const MISSING: usize = 0;

#[derive(Clone, Debug, Default)]
struct Tile {
    place: Place,
    neighbours: [u32; 8],
    extent: TileExtent,
    is_edited: bool,
}

/// On a bounded surface, cells count from (0, 0) at the top left.
#[derive(Clone, Debug)]
pub struct Tiles {
    bounds: Bounds,
    slots: FxHashMap<Place, usize>,
    tiles: Vec<Tile>,
    free_slots: Vec<usize>,
    current: FixedBitSet,
    previous: FixedBitSet,
    awake: Awake,
    /// The tiles that were changing in the last step.
    updates: Vec<TileUpdate>,
    steps_since_sweep: u32,
    rule: BitRule,
    circuit: Circuit,
    /// In these tiles neither pool follows from the other, until they have been stepped whole `full_steps_due` times.
    edited: Vec<usize>,
    full_steps_due: u8,
    /// The greatest distance from the origin, in tiles, at which there has been a tile.
    farthest: i64,
}

impl Tiles {
    pub fn new(surface: Surface) -> Self {
        Self {
            bounds: Bounds::of(surface),
            slots: FxHashMap::default(),
            tiles: vec![Tile::default()],
            free_slots: Vec::new(),
            current: FixedBitSet::with_capacity(STRIDE * 64),
            previous: FixedBitSet::with_capacity(STRIDE * 64),
            awake: Awake::default(),
            updates: Vec::new(),
            steps_since_sweep: 0,
            rule: Rule::LIFE.into(),
            circuit: Rule::LIFE.into(),
            edited: Vec::new(),
            full_steps_due: 0,
            farthest: 0,
        }
    }

    pub fn surface(&self) -> Surface {
        self.bounds.surface
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * (2 * STRIDE * 8 + size_of::<Tile>() + 32)
    }

    /// An estimate of the words that the next step computes.
    pub fn active_words(&self) -> usize {
        SIDE * (self.updates.len() + self.edited.len()).min(self.slots.len())
    }

    /// The words of the tiles that are changing, or `None` just after an edit, when that is not known yet.
    pub fn changing_words(&self) -> Option<usize> {
        (self.full_steps_due == 0).then_some(SIDE * self.updates.len())
    }

    /// The tiles that the last step changed from two generations before, each with the number of rows that changed.
    pub fn changed(&self) -> impl Iterator<Item = (Area, u32)> {
        let changes = self.updates.iter().filter(|update| update.rows != 0);
        changes.map(|update| (tile_area(self.tiles[update.slot].place), update.rows.count_ones()))
    }

    pub fn population(&self) -> u64 {
        self.slots.values().map(|&slot| kernel::count_ones(self.rows(slot))).sum()
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.rows_at((cell.x >> 6, cell.y >> 6))
            .get((cell.y & 63) as usize)
            .is_some_and(|row| row >> (cell.x & 63) & 1 == 1)
    }

    pub fn has_same_cells(&self, other: &Tiles) -> bool {
        let is_same = |place: &Place| match (self.rows_at(*place), other.rows_at(*place)) {
            ([], rows) | (rows, []) => rows.iter().all(|&row| row == 0),
            (ours, theirs) => ours == theirs,
        };
        // Two generations of a run nearly always differ in a tile that is changing.
        let changing = self.updates.iter().map(|update| &self.tiles[update.slot].place);
        changing.chain(self.slots.keys()).chain(other.slots.keys()).all(is_same)
    }

    /// The live cells of an area, in no particular order.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        let touched = move |place| tile_area(place).overlaps(area);
        let last = Cell::new((area.columns().end - 1) >> 6, (area.rows().end - 1) >> 6);
        let places = Area::spanning(Cell::new(area.x >> 6, area.y >> 6), last);
        let tiles = if places.size() < self.slots.len() as u64 {
            Either::Left(places.cells().filter_map(|Cell { x, y }| self.slots.get_key_value(&(x, y))))
        } else {
            Either::Right(self.slots.iter())
        };
        tiles.filter(move |&(&place, _)| touched(place)).flat_map(move |(&place, &slot)| {
            let (whole, rows) = (tile_area(place), self.rows(slot));
            let (Area { y, height, .. }, columns) = (whole.intersection(area), area.column_mask(whole.x));
            let rows = rows.iter().skip((y - whole.y) as usize).take(height as usize);
            rows.zip(y..)
                .map(move |(&bits, y)| Word { x: whole.x, y, bits: bits & columns })
                .filter(|word| word.bits != 0)
        })
    }

    /// Brings cells to life: all of them, or none if they do not fit. Those off a bounded surface are ignored.
    pub fn add(&mut self, words: impl Iterator<Item = Word> + Clone) -> Result<(), PlaneFull> {
        let words = self.aligned(words);
        let mut missing = FxHashSet::default();
        for place in words.clone().map(place_of).filter(|place| !self.slots.contains_key(place)) {
            missing.insert(place);
            // A run stops only once a cell is out of reach, and the board that it leaves must load again.
            if distance(place) > REACH + 1 {
                return Err(PlaneFull::Distance);
            } else if self.slots.len() + missing.len() > MAX_TILES {
                return Err(PlaneFull::Memory);
            }
        }
        self.reserve(missing.len());
        for word in words {
            let slot = self.slot_at(place_of(word));
            *self.edit_row(slot, word.y) |= word.bits;
        }
        Ok(())
    }

    pub fn remove(&mut self, words: impl Iterator<Item = Word> + Clone) {
        for word in self.aligned(words) {
            if let Some(&slot) = self.slots.get(&place_of(word)) {
                *self.edit_row(slot, word.y) &= !word.bits;
                // Without a cell on this tile's edge, those of its neighbours may give birth where there is no tile.
                let Tile { neighbours, extent, .. } = self.tiles[slot];
                let is_end_row = [0, extent.last_row].contains(&((word.y & 63) as u8));
                if is_end_row || word.bits & (1 | 1 << extent.last_column) != 0 {
                    let neighbours = neighbours.into_iter().map(|neighbour| neighbour as usize);
                    neighbours.filter(|&neighbour| neighbour != MISSING).for_each(|slot| self.mark_edited(slot));
                }
            }
        }
        if self.slots.len() > MAX_TILES {
            // Only a step frees tiles, and a full plane cannot step, so it starts afresh with what is left.
            let (mut rebuilt, left) = (Tiles::new(self.surface()), Vec::from_iter(self.words_in(Area::EVERYWHERE)));
            if rebuilt.add(left.iter().copied()).is_ok() {
                *self = rebuilt;
            }
        }
    }

    fn aligned<I: Iterator<Item = Word> + Clone>(&self, words: I) -> impl Iterator<Item = Word> + Clone + use<I> {
        let area = self.bounds.area();
        words.filter_map(move |word| word.within(area)).flat_map(Word::aligned)
    }

    fn slot_at(&mut self, place: Place) -> usize {
        self.slots.get(&place).copied().unwrap_or_else(|| self.create(place))
    }

    /// Makes the pools large enough for this many more tiles.
    fn reserve(&mut self, more: usize) {
        let tiles = self.tiles.len() + more.saturating_sub(self.free_slots.len());
        if tiles * STRIDE * 64 > self.current.len() {
            self.awake.make_room_for(tiles);
            self.current.grow(tiles * STRIDE * 64);
            self.previous.grow(tiles * STRIDE * 64);
        }
    }

    #[cold]
    fn create(&mut self, place: Place) -> usize {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.reserve(1);
            self.tiles.push(Tile::default());
            self.tiles.len() - 1
        });
        self.tiles[slot] =
            Tile { place, neighbours: [MISSING as u32; 8], extent: self.bounds.extent_of(place), is_edited: false };
        // On a narrow torus a tile is its own neighbour.
        self.slots.insert(place, slot);
        for direction in 0..8 {
            if let Some(&neighbour) = self.bounds.beside(place, direction).and_then(|place| self.slots.get(&place)) {
                self.tiles[slot].neighbours[direction] = neighbour as u32;
                self.tiles[neighbour].neighbours[7 - direction] = slot as u32;
            }
        }
        self.awake.watch(slot);
        self.farthest = self.farthest.max(distance(place));
        slot
    }

    /// The tile must be blank in both pools, ghost rows included.
    fn free(&mut self, slot: usize) {
        let Tile { place, neighbours, .. } = self.tiles[slot];
        for (direction, neighbour) in neighbours.into_iter().enumerate() {
            self.tiles[neighbour as usize].neighbours[7 - direction] = MISSING as u32;
        }
        self.slots.remove(&place);
        self.free_slots.push(slot);
    }

    fn rows(&self, slot: usize) -> &[u64] {
        &strips(&self.current)[slot][1..][..usize::from(self.tiles[slot].extent.last_row) + 1]
    }

    /// A missing tile has no rows.
    fn rows_at(&self, place: Place) -> &[u64] {
        self.slots.get(&place).map_or(&[], |&slot| self.rows(slot))
    }

    fn mark_edited(&mut self, slot: usize) {
        self.full_steps_due = 2;
        if !std::mem::replace(&mut self.tiles[slot].is_edited, true) {
            self.edited.push(slot);
        }
    }

    fn edit_row(&mut self, slot: usize, y: i64) -> &mut u64 {
        self.mark_edited(slot);
        &mut strips_mut(&mut self.current)[slot][1 + (y & 63) as usize]
    }
}

fn strips(pool: &FixedBitSet) -> &[[u64; STRIDE]] {
    bytemuck::cast_slice::<_, u64>(pool.as_slice()).as_chunks().0
}

fn strips_mut(pool: &mut FixedBitSet) -> &mut [[u64; STRIDE]] {
    words_mut(pool).as_chunks_mut().0
}

fn place_of(word: Word) -> Place {
    (word.x >> 6, word.y >> 6)
}
