//! A board with a byte for each cell, for every rule and surface that the two-state boards cannot run.
//!
//! It is made of tiles of 32x32. Each has a copy of the cells just round it, and a bit for each cell that is *stale*:
//! something near it has changed. A step works out only those, so one ant costs a few cells. Where edges are joined,
//! the cells just outside the grid are *ghosts*, which copy the cells that they stand for.

mod counting;
mod ghosts;
mod local;
mod ranged;
mod tile;

use std::sync::Arc;

use rayon::iter::Either;
use rustc_hash::FxHashMap;

use self::tile::{NO_TILE, RowChange, SIDE, Side, Tile};
use super::{
    Area, Automaton, COORDINATE_LIMIT, Cell, FARTHEST, PlaneFull, Shape, StateRow, Surface, Word,
    automaton::{Dynamics, General},
    state_row::{differing_bits, nonzero_bits},
};

/// This is enough for the largest grid, and takes about 370 MB.
pub const MAX_STATE_TILES: usize = 270_000;
const FEWEST_TILES_PRUNED: usize = 256;
/// What a row is taken to cost before it has been stepped, in units of the time that one word of Life takes.
const GUESSED_ROW_COST: u64 = 60;

#[derive(Clone)]
pub struct StateTiles {
    surface: Surface,
    tiles: Vec<Tile>,
    /// Each tile's index, by its top left cell.
    index: FxHashMap<Cell, u32>,
    /// The tiles with stale cells.
    awake: Vec<u32>,
    /// The rule of the last step. Under another, any cell may change.
    rule: Option<(Automaton, Arc<General>)>,
    /// The work of the last step, unless that followed an edit and so says little about the next.
    last_work: Option<u64>,
    is_edited: bool,
    is_at_limit: bool,
    prune_above: usize,
    /// This is empty between steps, and is kept for its capacity.
    changes: Vec<RowChange>,
}

impl StateTiles {
    pub fn new(surface: Surface) -> Self {
        Self {
            surface,
            tiles: Vec::new(),
            index: FxHashMap::default(),
            awake: Vec::new(),
            rule: None,
            last_work: None,
            is_edited: true,
            is_at_limit: false,
            prune_above: FEWEST_TILES_PRUNED,
            changes: Vec::new(),
        }
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    pub fn bytes(&self) -> usize {
        self.tiles.len() * size_of::<Tile>()
    }

    /// Whether [`Self::step_cost`] comes from a step, and is not a guess.
    pub fn is_measured(&self) -> bool {
        self.last_work.is_some()
    }

    pub fn step_cost(&self) -> u64 {
        let rows = |&tile: &u32| u64::from(self.tiles[tile as usize].stale_rows().count_ones());
        self.last_work.unwrap_or_else(|| GUESSED_ROW_COST * self.awake.iter().map(rows).sum::<u64>())
    }

    /// Counts the cells in which any of these bits is set.
    pub fn count(&self, bits: u8) -> u64 {
        self.tiles.iter().map(|tile| tile.count(bits)).sum()
    }

    /// The 32 cells from one whose x is a multiple of 32. Some may be ghosts.
    pub fn state_row(&self, first: Cell) -> StateRow {
        self.tile_with(first).map_or([0; SIDE], |tile| *tile.row((first.y - tile.corner.y) as usize))
    }

    /// The cells of an area that are not empty, in no particular order.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        let area = area.intersection(self.surface.extent());
        self.tiles_in(area).flat_map(move |tile| {
            let rows = tile.area().intersection(area).rows();
            let word = |y: i64| Word {
                x: tile.corner.x,
                y,
                bits: nonzero_bits(tile.row((y - tile.corner.y) as usize)).into(),
            };
            rows.filter_map(move |y| word(y).within(area))
        })
    }

    /// Gives cells their states, or empties them. Those off the surface are left out. An error changes nothing.
    pub fn set(&mut self, shape: &Shape, is_erased: bool) -> Result<(), PlaneFull> {
        let extent = self.surface.extent();
        if !is_erased {
            self.check_room(shape)?;
        }
        (self.is_edited, self.last_work) = (true, None);
        for (word, states) in shape.words_with_states() {
            let mut states = states.iter().copied().chain(std::iter::repeat(1));
            for half in [0, 32].map(|x| Word { x: word.x + x, y: word.y, bits: word.bits >> x & 0xffff_ffff }) {
                let first = Cell::new(half.x, half.y);
                let mut row = if half.bits == 0 { continue } else { self.state_row(first) };
                for (cell, state) in half.cells().zip(states.by_ref()).filter(|&(cell, _)| extent.contains(cell)) {
                    row[(cell.x - half.x) as usize] = if is_erased { 0 } else { state };
                }
                if let Some(change) = self.change_for(first, row) {
                    self.write(&change);
                    if self.surface.has_joins() {
                        self.update_ghosts(&[change]);
                    }
                }
            }
        }
        Ok(())
    }

    /// Steps from `generation` to the next. At a limit, nothing changes.
    pub fn step(&mut self, rule: &Automaton, generation: u64) -> Result<(), PlaneFull> {
        self.check_limits()?;
        let (automaton, general) = match self.rule.take().filter(|(last, _)| last == rule) {
            Some(same) => same,
            None => self.start_rule(rule)?,
        };
        let mut changes = std::mem::take(&mut self.changes);
        let work = match general.dynamics() {
            Dynamics::Local(rule) => self.find_local_changes(rule, &mut changes),
            Dynamics::Alternating(rules) => {
                self.wake_all();
                self.find_local_changes(&rules[(generation % 2) as usize], &mut changes)
            }
            Dynamics::Ranged(rule) => self.find_ranged_changes(rule, &mut changes),
        };
        changes.iter().for_each(|change| self.write(change));
        // A row holds old copies of its ghosts, so these come after all the rows. Larger than Life reads none.
        if self.surface.has_joins() && !matches!(general.dynamics(), Dynamics::Ranged(_)) {
            self.update_ghosts(&changes);
        }
        changes.clear();
        self.last_work = (!std::mem::take(&mut self.is_edited)).then_some(work);
        (self.changes, self.rule) = (changes, Some((automaton, general)));
        Ok(())
    }

    #[cold]
    fn start_rule(&mut self, rule: &Automaton) -> Result<(Automaton, Arc<General>), PlaneFull> {
        rule.check_surface(self.surface)?;
        if matches!(rule.to_general().dynamics(), Dynamics::Ranged(rule) if rule.fills_empty_space()) {
            corners_in(self.surface.extent()).for_each(|corner| _ = self.tile_at(corner));
        }
        if self.surface.has_joins() {
            self.renew_ghosts();
        }
        self.is_edited = true;
        self.wake_all();
        Ok((rule.clone(), rule.to_general()))
    }

    fn wake_all(&mut self) {
        self.tiles.iter_mut().for_each(Tile::make_all_stale);
        self.awake = (0..self.tiles.len() as u32).collect();
    }

    #[inline]
    fn check_limits(&mut self) -> Result<(), PlaneFull> {
        if self.tiles.len() > self.prune_above || self.is_at_limit {
            self.prune();
        }
        match self.is_at_limit {
            true => Err(PlaneFull::Distance),
            false if self.tiles.len() > MAX_STATE_TILES => Err(PlaneFull::StateMemory),
            false => Ok(()),
        }
    }

    fn check_room(&self, shape: &Shape) -> Result<(), PlaneFull> {
        let words = shape.words().iter().filter_map(|word| word.within(self.surface.extent()));
        if !words.clone().all(|word| Area::around(Cell::default(), FARTHEST + 64).encloses(word.bounds())) {
            return Err(PlaneFull::Distance);
        } else if self.tiles.len() + 2 * shape.words().len() <= MAX_STATE_TILES {
            return Ok(());
        }
        let mut corners: Vec<Cell> = words.flat_map(|word| corners_in(word.bounds())).collect();
        corners.sort_unstable();
        corners.dedup();
        corners.retain(|corner| !self.index.contains_key(corner));
        if self.tiles.len() + corners.len() > MAX_STATE_TILES { Err(PlaneFull::StateMemory) } else { Ok(()) }
    }

    /// Drops the tiles that are empty and asleep, such as those behind a spaceship.
    #[cold]
    fn prune(&mut self) {
        let is_alternating = self.rule.as_ref().is_some_and(|(rule, _)| rule.phases() > 1);
        self.tiles.retain(|tile| !tile.is_blank() || tile.is_awake() && !is_alternating);
        self.tiles.iter_mut().for_each(|tile| tile.beside = [NO_TILE; 4]);
        self.index = self.tiles.iter().map(|tile| tile.corner).zip(0..).collect();
        self.awake = (0..self.tiles.len() as u32).filter(|&tile| self.tiles[tile as usize].is_awake()).collect();
        self.is_at_limit = self.tiles.iter().any(|tile| is_past_limit(tile.corner));
        self.prune_above = (2 * self.tiles.len()).clamp(FEWEST_TILES_PRUNED, MAX_STATE_TILES);
    }

    fn tile_with(&self, cell: Cell) -> Option<&Tile> {
        self.index.get(&corner_of(cell)).map(|&tile| &self.tiles[tile as usize])
    }

    fn tiles_in(&self, area: Area) -> impl Iterator<Item = &Tile> {
        if area.grown(SIDE as i64).size() / (SIDE * SIDE) as u64 > self.tiles.len() as u64 {
            Either::Left(self.tiles.iter().filter(move |tile| tile.area().overlaps(area)))
        } else {
            Either::Right(corners_in(area).filter_map(|corner| self.tile_with(corner)))
        }
    }

    /// Finds or adds a tile.
    fn tile_at(&mut self, corner: Cell) -> u32 {
        *self.index.entry(corner).or_insert_with(|| {
            self.is_at_limit |= is_past_limit(corner);
            self.tiles.push(Tile::new(corner, self.surface.extent()));
            self.tiles.len() as u32 - 1
        })
    }

    #[inline(always)]
    fn beside(&mut self, tile: u32, side: Side) -> u32 {
        let Tile { beside, corner, .. } = &self.tiles[tile as usize];
        if beside[side as usize] == NO_TILE {
            let other = self.tile_at(*corner + side.offset());
            self.tiles[tile as usize].beside[side as usize] = other;
        }
        self.tiles[tile as usize].beside[side as usize]
    }

    /// The change that gives these states to the 32 cells from `first`, unless they have them.
    fn change_for(&mut self, first: Cell, row: StateRow) -> Option<RowChange> {
        let changed = differing_bits(&row, &self.state_row(first));
        (changed != 0).then(|| RowChange {
            tile: self.tile_at(corner_of(first)),
            y: first.y as u8 % SIDE as u8,
            changed,
            row,
        })
    }

    /// Writes a row to its tile and to the copies round it, and makes the cells near the change stale.
    #[inline(always)]
    fn write(&mut self, change: &RowChange) {
        let y = usize::from(change.y);
        self.write_across(change.tile, y + 1, change);
        if y == 0 || y == SIDE - 1 {
            let (side, padded_y) = if y == 0 { (Side::North, SIDE + 1) } else { (Side::South, 0) };
            let other = self.beside(change.tile, side);
            self.write_across(other, padded_y, change);
        }
    }

    #[inline(always)]
    fn write_across(&mut self, tile: u32, padded_y: usize, &RowChange { changed, ref row, .. }: &RowChange) {
        self.waken(tile, padded_y, u64::from(changed) << 1).cells[padded_y][1..=SIDE].copy_from_slice(row);
        if changed & 1 != 0 {
            let west = self.beside(tile, Side::West);
            self.waken(west, padded_y, 1 << (SIDE + 1)).cells[padded_y][SIDE + 1] = row[0];
        }
        if changed >> (SIDE - 1) != 0 {
            let east = self.beside(tile, Side::East);
            self.waken(east, padded_y, 1).cells[padded_y][0] = row[SIDE - 1];
        }
    }

    #[inline(always)]
    fn waken(&mut self, index: u32, padded_y: usize, columns: u64) -> &mut Tile {
        let tile = &mut self.tiles[index as usize];
        if !tile.is_awake() {
            self.awake.push(index);
        }
        tile.note_change(padded_y, columns);
        tile
    }
}

impl std::fmt::Debug for StateTiles {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} tiles of states on {:?}", self.tiles.len(), self.surface)
    }
}

fn corner_of(cell: Cell) -> Cell {
    Cell::new(cell.x & -(SIDE as i64), cell.y & -(SIDE as i64))
}

/// The corners of the tiles that touch an area.
fn corners_in(area: Area) -> impl Iterator<Item = Cell> {
    let first = corner_of(area.corner());
    let row = move |y: i64| (first.x..area.columns().end).step_by(SIDE).map(move |x| Cell::new(x, y));
    (first.y..area.rows().end).step_by(SIDE).flat_map(row)
}

fn is_past_limit(corner: Cell) -> bool {
    corner.x.abs().max(corner.y.abs()) > COORDINATE_LIMIT
}
