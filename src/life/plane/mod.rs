//! The unbounded board: a sparse set of 64x64 tiles, of which only the active rows are stepped.
//!
//! Even and odd generations are kept in two pools, so a step overwrites the generation before last. Where nothing
//! nearby differs from two generations ago, the pool already holds the right answer. That skips empty space, still
//! lifes and blinkers alike. A row that does differ *wakes* the rows round it for the next step.

mod awake;

use fearless_simd::{Level, Simd, dispatch, i64x4, prelude::*, u64x4};
use fixedbitset::FixedBitSet;
use rayon::iter::Either;
use rustc_hash::{FxHashMap, FxHashSet};

use self::awake::{Awake, TileUpdate};
use super::{
    Area, Cell, PlaneFull, Rule, Word,
    grid::words_mut,
    kernel::{self, BEST_LEVEL, Circuit, GHOST_ROWS, LANES, Logic, RowSums, Strips, with_logic},
};

const SIDE: usize = 64;
/// The number of words in a tile, which is one strip.
const STRIDE: usize = SIDE + GHOST_ROWS;
pub const MAX_TILES: usize = 100_000;
/// The number of generations between searches for empty tiles.
const SWEEP_INTERVAL: u32 = 32;

/// The tile in slot 0 is always dead, and stands in for every missing neighbour.
const MISSING: usize = 0;

/// Directions to the neighbours, ordered so that the opposite of `d` is `7 - d`.
const OFFSETS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
const NORTH: usize = 1;
const WEST: usize = 3;
const EAST: usize = 4;
const SOUTH: usize = 6;

#[derive(Clone, Debug, Default)]
struct Tile {
    /// The column and row, counted in tiles from the origin.
    place: (i64, i64),
    neighbours: [u32; 8],
    neighbours_are_watched: bool,
}

#[derive(Clone, Debug)]
pub struct Plane {
    slots: FxHashMap<(i64, i64), usize>,
    tiles: Vec<Tile>,
    free_slots: Vec<usize>,
    current: FixedBitSet,
    previous: FixedBitSet,
    awake: Awake,
    /// The rows that the next step must compute.
    updates: Vec<TileUpdate>,
    steps_since_sweep: u32,
    rule: Rule,
    circuit: Circuit,
    /// After an edit or a new rule, neither pool follows from the other until two whole steps are done.
    full_steps_due: u8,
    at_distance_limit: bool,
}

impl Default for Plane {
    fn default() -> Self {
        Self {
            slots: FxHashMap::default(),
            tiles: vec![Tile::default()],
            free_slots: Vec::new(),
            current: FixedBitSet::with_capacity(STRIDE * 64),
            previous: FixedBitSet::with_capacity(STRIDE * 64),
            awake: Awake::default(),
            updates: Vec::new(),
            steps_since_sweep: 0,
            rule: Rule::LIFE,
            circuit: Rule::LIFE.into(),
            full_steps_due: 0,
            at_distance_limit: false,
        }
    }
}

impl Plane {
    pub fn bytes(&self) -> usize {
        self.tiles.len() * (2 * STRIDE * 8 + size_of::<Tile>() + 32)
    }

    /// An upper bound on the words that the next step computes.
    pub fn active_words(&self) -> usize {
        SIDE * if self.full_steps_due > 0 { self.slots.len() } else { self.updates.len() }
    }

    pub fn population(&self) -> u64 {
        self.slots.values().map(|&slot| kernel::count_ones(self.rows(slot))).sum()
    }

    pub fn get(&self, cell: Cell) -> bool {
        let slot = self.slots.get(&(cell.x >> 6, cell.y >> 6)).copied().unwrap_or(MISSING);
        self.rows(slot)[(cell.y & 63) as usize] >> (cell.x & 63) & 1 == 1
    }

    /// The live cells of an area, in no particular order.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        let touched = move |place| tile_area(place).overlaps(area);
        let last = Cell::new(area.columns().end >> 6, area.rows().end >> 6);
        let places = Area::spanning(Cell::new(area.x >> 6, area.y >> 6), last);
        let tiles = if places.size() < self.slots.len() as u64 {
            Either::Left(places.cells().filter_map(|Cell { x, y }| self.slots.get_key_value(&(x, y))))
        } else {
            Either::Right(self.slots.iter())
        };
        tiles.filter(move |&(&place, _)| touched(place)).flat_map(move |(&place, &slot)| {
            let Area { x, y, .. } = tile_area(place);
            self.rows(slot).iter().zip(y..).filter_map(move |(&bits, y)| Word { x, y, bits }.within(area))
        })
    }

    /// Brings the cells of aligned words to life: all of them, or none if they do not fit.
    pub fn add(&mut self, words: &[Word]) -> Result<(), PlaneFull> {
        let mut missing = FxHashSet::default();
        for place in words.iter().map(place_of).filter(|place| !self.slots.contains_key(place)) {
            missing.insert(place);
            if !can_hold_cells(place) {
                return Err(PlaneFull::Distance);
            } else if self.slots.len() + missing.len() > MAX_TILES {
                return Err(PlaneFull::Memory);
            }
        }
        for word in words {
            let slot = self.slots.get(&place_of(word)).copied().unwrap_or_else(|| self.create(place_of(word)));
            *self.edit_row(slot, word.y) |= word.bits;
        }
        Ok(())
    }

    /// Kills the cells of aligned words.
    pub fn remove(&mut self, words: &[Word]) {
        for word in words {
            if let Some(&slot) = self.slots.get(&place_of(word)) {
                *self.edit_row(slot, word.y) &= !word.bits;
            }
        }
        if self.slots.len() > MAX_TILES {
            // Only a step frees tiles, and a full plane cannot step, so it starts afresh with what is left.
            let mut rebuilt = Plane::default();
            if rebuilt.add(&self.words_in(Area::EVERYWHERE).collect::<Vec<_>>()).is_ok() {
                *self = rebuilt;
            }
        }
    }

    /// Computes the next generation, or leaves the cells as they are if a limit has been reached.
    pub fn step(&mut self, rule: Rule) -> Result<(), PlaneFull> {
        self.step_on(*BEST_LEVEL, rule)
    }

    fn step_on(&mut self, level: Level, rule: Rule) -> Result<(), PlaneFull> {
        if std::mem::replace(&mut self.rule, rule) != rule {
            (self.circuit, self.full_steps_due) = (rule.into(), 2);
        }
        if self.full_steps_due > 0 {
            self.wake_everything()?;
        }
        self.check_limits()?;
        self.full_steps_due = self.full_steps_due.saturating_sub(1);

        let mut updates = std::mem::take(&mut self.updates);
        let (tiles, source, target) = (&self.tiles, &self.current, &mut self.previous);
        with_logic!(&self.circuit, logic => dispatch!(level, simd => compute(simd, logic, tiles, source, target, &mut updates)));
        std::mem::swap(&mut self.current, &mut self.previous);
        updates.iter().for_each(|&update| self.wake_around(update));
        self.updates = updates;

        self.steps_since_sweep += 1;
        if self.steps_since_sweep >= SWEEP_INTERVAL && self.full_steps_due == 0 {
            self.free_empty_tiles();
        }
        self.awake.drain_into(&mut self.updates);
        Ok(())
    }

    /// Wakes whatever a tile's changes can reach, and copies its end rows into its neighbours' ghost rows.
    ///
    /// Which edges changed cannot be predicted, so every neighbour is woken, if only for no rows.
    #[inline(always)]
    fn wake_around(&mut self, TileUpdate { slot, rows, west, east }: TileUpdate) {
        if rows == 0 {
            return;
        }
        let near = |rows: u64| rows | rows << 1 | rows >> 1;
        let reached = [west << 63, rows << 63, east << 63, near(west), near(east), west >> 63, rows >> 63, east >> 63];
        if !self.tiles[slot].neighbours_are_watched {
            self.watch_neighbours(slot);
        }
        self.awake.add(slot, near(rows));
        self.awake.add_each(self.tiles[slot].neighbours, reached);
        if self.awake.has(MISSING) {
            self.create_neighbours(slot, reached);
        }
        let neighbours = self.tiles[slot].neighbours;
        // A row beside a missing tile is blank, so the tile in slot 0 stays blank too.
        let words = words_mut(&mut self.current);
        words[neighbours[NORTH] as usize * STRIDE + SIDE + 1] = words[slot * STRIDE + 1];
        words[neighbours[SOUTH] as usize * STRIDE] = words[slot * STRIDE + SIDE];
    }

    #[cold]
    fn watch_neighbours(&mut self, slot: usize) {
        let tile = &mut self.tiles[slot];
        tile.neighbours_are_watched = true;
        let neighbours = tile.neighbours.into_iter().map(|neighbour| neighbour as usize);
        neighbours.filter(|&neighbour| neighbour != MISSING).for_each(|neighbour| self.awake.watch(neighbour));
    }

    /// Makes the missing tiles that a change has reached, and wakes them instead of the tile in slot 0.
    #[cold]
    fn create_neighbours(&mut self, slot: usize, reached: [u64; 8]) {
        self.awake.clear(MISSING);
        let Tile { place, neighbours, .. } = self.tiles[slot];
        for (direction, rows) in reached.into_iter().enumerate() {
            if rows != 0 && neighbours[direction] as usize == MISSING {
                let created = self.create(beside(place, direction));
                self.awake.add(created, rows);
            }
        }
    }

    /// Treats every live cell as a change, and rebuilds the ghost rows.
    fn wake_everything(&mut self) -> Result<(), PlaneFull> {
        for strip in words_mut(&mut self.current).as_chunks_mut::<STRIDE>().0 {
            (strip[0], strip[SIDE + 1]) = (0, 0);
        }
        for slot in self.slots.values().copied().collect::<Vec<_>>() {
            let [rows, west, east] = [u64::MAX, 1, 1 << 63].map(|columns| {
                self.rows(slot).iter().rev().fold(0, |rows, &row| rows << 1 | u64::from(row & columns != 0))
            });
            self.awake.watch(slot);
            self.awake.add(slot, u64::MAX);
            self.wake_around(TileUpdate { slot, rows, west, east });
            self.check_limits()?;
        }
        self.awake.drain_into(&mut self.updates);
        Ok(())
    }

    fn check_limits(&mut self) -> Result<(), PlaneFull> {
        if self.slots.len() <= MAX_TILES && !self.at_distance_limit {
            return Ok(());
        }
        let mut occupied = self.slots.iter().filter(|&(_, &slot)| self.rows(slot).iter().any(|&row| row != 0));
        if self.at_distance_limit && occupied.any(|(&place, _)| !is_in_reach(place)) {
            return Err(PlaneFull::Distance);
        }
        if self.slots.len() > MAX_TILES { Err(PlaneFull::Memory) } else { Ok(()) }
    }

    #[cold]
    fn create(&mut self, place: (i64, i64)) -> usize {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.awake.make_room_for(self.tiles.len());
            self.current.grow(self.tiles.len() * STRIDE * 64);
            self.previous.grow(self.tiles.len() * STRIDE * 64);
            self.tiles.len() - 1
        });
        self.tiles[slot] = Tile { place, ..Tile::default() };
        for direction in 0..8 {
            if let Some(&neighbour) = self.slots.get(&beside(place, direction)) {
                self.tiles[slot].neighbours[direction] = neighbour as u32;
                self.tiles[neighbour].neighbours[7 - direction] = slot as u32;
            }
        }
        self.slots.insert(place, slot);
        self.awake.watch(slot);
        self.at_distance_limit |= !is_in_reach(place);
        slot
    }

    /// Frees the tiles that were watched lately and are now asleep and blank in both pools, ghost rows included.
    fn free_empty_tiles(&mut self) {
        self.steps_since_sweep = 0;
        for slot in self.awake.unwatch_sleepers() {
            self.tiles[slot].neighbours_are_watched = false;
            let bits = slot * STRIDE * 64..(slot + 1) * STRIDE * 64;
            let Tile { place, neighbours, .. } = self.tiles[slot];
            if !self.awake.has(slot)
                && !self.current.contains_any_in_range(bits.clone())
                && !self.previous.contains_any_in_range(bits)
            {
                for (direction, neighbour) in neighbours.into_iter().enumerate() {
                    self.tiles[neighbour as usize].neighbours[7 - direction] = MISSING as u32;
                }
                self.slots.remove(&place);
                self.free_slots.push(slot);
            }
        }
    }

    fn rows(&self, slot: usize) -> &[u64] {
        &bytemuck::cast_slice(self.current.as_slice())[slot * STRIDE + 1..][..SIDE]
    }

    fn edit_row(&mut self, slot: usize, y: i64) -> &mut u64 {
        self.full_steps_due = 2;
        &mut words_mut(&mut self.current)[slot * STRIDE + 1 + (y & 63) as usize]
    }
}

#[inline(always)]
fn compute<S: Simd>(
    simd: S,
    logic: &impl Logic,
    tiles: &[Tile],
    source: &FixedBitSet,
    target: &mut FixedBitSet,
    updates: &mut [TileUpdate],
) {
    let source = bytemuck::cast_slice::<_, u64>(source.as_slice()).as_chunks::<STRIDE>().0;
    let target = words_mut(target).as_chunks_mut::<STRIDE>().0;
    let nothing = u64x4::splat(simd, 0);
    let sums = &mut RowSums::default();
    for update in updates {
        let end = SIDE - update.rows.leading_zeros() as usize;
        let height = (end - update.rows.trailing_zeros() as usize).next_multiple_of(LANES);
        let first = end.saturating_sub(height);
        let neighbours = &tiles[update.slot].neighbours;
        let strips = Strips {
            west: &source[neighbours[WEST] as usize][first..],
            middle: &source[update.slot][first..],
            east: &source[neighbours[EAST] as usize][first..],
            west_end: 63,
            middle_end: 63,
        };
        let (mut rows, mut west, mut east, mut row) = (0, 0, 0, first);
        kernel::step_strip(
            simd,
            logic,
            strips,
            sums,
            &mut target[update.slot][first + 1..][..height],
            #[inline(always)]
            |next: u64x4<S>, place| {
                let changes = next ^ u64x4::from_slice(simd, place);
                next.store_slice(place);
                rows |= (changes.simd_eq(nothing).to_bitmask() ^ 0b1111) << row;
                west |= top_bits(changes << 63) << row;
                east |= top_bits(changes) << row;
                row += LANES;
            },
        );
        (update.rows, update.west, update.east) = (rows, west, east);
    }
}

/// Gathers bit 63 of each lane.
#[inline(always)]
fn top_bits<S: Simd>(rows: u64x4<S>) -> u64 {
    rows.bitcast::<i64x4<S>>().simd_lt(0).to_bitmask()
}

fn place_of(word: &Word) -> (i64, i64) {
    (word.x >> 6, word.y >> 6)
}

fn beside((x, y): (i64, i64), direction: usize) -> (i64, i64) {
    (x + OFFSETS[direction].0, y + OFFSETS[direction].1)
}

fn tile_area((x, y): (i64, i64)) -> Area {
    Area::new(x * 64, y * 64, 64, 64)
}

/// The limit on coordinates, counted in tiles.
const REACH: i64 = super::COORDINATE_LIMIT / 64;

fn is_in_reach((x, y): (i64, i64)) -> bool {
    x.abs().max(y.abs()) <= REACH
}

/// A run stops only once a cell is out of reach, and the board that it leaves must load again.
fn can_hold_cells((x, y): (i64, i64)) -> bool {
    x.abs().max(y.abs()) <= REACH + 1
}

#[cfg(test)]
mod tests;
