//! The bounded board: flat, with dead or wrapping edges, and cheap to copy. See `kernel` for the layout.

mod bands;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4, u64x8};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Area, Cell, Rule, Word,
    kernel::{self, BEST_LEVEL, BitRule, Circuit, GHOST_ROWS, LANES, Logic, RowSums, Strips, WIDE_LANES, with_logic},
};

pub const MAX_SIDE: i64 = 16_384;

/// Below this many words a generation takes less time than waking other threads does.
const PARALLEL_WORDS: usize = 100_000;

/// The empty strip that stands for the cells beyond a dead edge.
static DEAD_STRIP: [u64; MAX_SIDE as usize + GHOST_ROWS] = [0; _];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    Dead,
    Wrap,
}

/// How a generation is computed. The result is always the same.
///
/// Wide vectors are used if the processor's own vectors have at least `WIDE_FROM` lanes.
#[derive(Clone, Copy)]
struct StepOptions<const WIDE_FROM: usize = WIDE_LANES> {
    level: Level,
    is_parallel: bool,
}

impl StepOptions {
    fn best(is_parallel: bool) -> Self {
        Self { level: *BEST_LEVEL, is_parallel }
    }
}

/// Cells count from (0, 0) at the top left. Ghost rows and bits past the last column are zero between steps.
#[derive(Debug)]
pub struct Grid {
    width: i64,
    height: i64,
    edges: Edges,
    cells: FixedBitSet,
    /// Where the next generation is written. It is allocated by the first step, and never copied.
    next_cells: FixedBitSet,
    /// The circuit of the last rule other than Life, which can take longer to make than a step. It is never copied.
    circuit: Option<Box<(BitRule, Circuit)>>,
}

impl Grid {
    pub fn new(width: i64, height: i64, edges: Edges) -> Self {
        assert!((1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height), "grid size out of range");
        let mut grid =
            Self { width, height, edges, cells: FixedBitSet::new(), next_cells: FixedBitSet::new(), circuit: None };
        grid.cells = FixedBitSet::with_capacity(grid.strip_count() * grid.stride() * 64);
        grid
    }

    /// An empty grid of the same size.
    pub fn blank(&self) -> Self {
        Self::new(self.width, self.height, self.edges)
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    pub fn edges(&self) -> Edges {
        self.edges
    }

    pub fn word_count(&self) -> usize {
        self.words().len()
    }

    pub fn population(&self) -> u64 {
        kernel::count_ones(self.words())
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.area().contains(cell) && self.word_at(cell.x, cell.y) & 1 == 1
    }

    /// Returns the cells from (x, y), which must be on the grid, to the end of its strip.
    pub fn word_at(&self, x: i64, y: i64) -> u64 {
        self.words()[self.index(x, y)] >> (x & 63)
    }

    /// Brings the word's cells to life, or kills them. Those off the grid are ignored.
    pub fn set(&mut self, word: impl Into<Word>, alive: bool) {
        for word in word.into().within(self.area()).into_iter().flat_map(Word::aligned) {
            let index = self.index(word.x, word.y);
            let stored = &mut words_mut(&mut self.cells)[index];
            *stored = if alive { *stored | word.bits } else { *stored & !word.bits };
        }
    }

    /// The live cells of an area, strip by strip.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> + Clone {
        let top = area.y.max(0);
        self.spans(area).flat_map(move |(x, mask, rows)| {
            let words = self.words()[rows].iter().zip(top..);
            words.map(move |(bits, y)| Word { x, y, bits: bits & mask }).filter(|word| word.bits != 0)
        })
    }

    pub fn cells_in(&self, area: Area) -> impl Iterator<Item = Cell> {
        self.words_in(area).flat_map(Word::cells)
    }

    pub fn any_in(&self, area: Area) -> bool {
        self.spans(area).any(|(_, mask, rows)| self.words()[rows].iter().fold(0, |all, word| all | word) & mask != 0)
    }

    /// Counts the bits that `combine` sets, given the words of this grid and of another of the same size.
    pub fn count_with(&self, other: &Grid, area: Area, combine: impl Fn(u64, u64) -> u64) -> u32 {
        let count = |(_, mask, rows): (i64, u64, Range<usize>)| -> u32 {
            let pairs = self.words()[rows.clone()].iter().zip(&other.words()[rows]);
            pairs.map(|(&ours, &theirs)| (combine(ours, theirs) & mask).count_ones()).sum()
        };
        self.spans(area).map(count).sum()
    }

    pub fn count_in(&self, area: Area) -> u32 {
        self.count_with(self, area, |word, _| word)
    }

    /// Keeps only the cells that also live on another grid of the same size.
    pub fn intersect_with(&mut self, other: &Grid) {
        self.cells.intersect_with(&other.cells);
    }

    pub fn union_with(&mut self, other: &Grid) {
        self.cells.union_with(&other.cells);
    }

    /// Kills the cells that live on another grid of the same size.
    pub fn subtract(&mut self, other: &Grid) {
        self.cells.difference_with(&other.cells);
    }

    /// Counts the words in each tile of 64x64 that will differ two generations from now.
    pub fn changing_words(&self, rule: BitRule) -> usize {
        let mut later = self.clone();
        [rule, rule.following()].into_iter().for_each(|rule| later.step(rule));
        let strips = self.words().chunks(self.stride()).zip(later.words().chunks(self.stride()));
        let tiles = strips.flat_map(|(now, later)| now.chunks(64).zip(later.chunks(64)));
        tiles.filter(|(now, later)| now != later).map(|(now, _)| now.len()).sum()
    }

    pub fn step(&mut self, rule: impl Into<BitRule>) {
        let rule = rule.into();
        let options = StepOptions::best(self.word_count() >= PARALLEL_WORDS);
        if matches!(rule, BitRule::Isotropic(Rule::LIFE)) {
            return self.step_on(options, &rule.into());
        }
        let kept = self.circuit.take().filter(|kept| kept.0 == rule).unwrap_or_else(|| Box::new((rule, rule.into())));
        self.step_on(options, &kept.1);
        self.circuit = Some(kept);
    }

    /// Returns this board, followed by each of the next `generations` generations.
    pub fn run(self, rule: Rule, generations: u32) -> Vec<Grid> {
        let next = |board: &Grid| {
            let mut next = board.clone();
            next.step(rule);
            Some(next)
        };
        std::iter::successors(Some(self), next).take(generations as usize + 1).collect()
    }

    fn step_on<const WIDE_FROM: usize>(&mut self, options: StepOptions<WIDE_FROM>, circuit: &Circuit) {
        let (stride, height) = (self.stride(), self.height as usize);
        if self.edges == Edges::Wrap {
            for strip in words_mut(&mut self.cells).chunks_exact_mut(stride) {
                (strip[0], strip[height + 1]) = (strip[height], strip[1]);
            }
        }
        let mut next = std::mem::take(&mut self.next_cells);
        next.grow(self.cells.len());
        with_logic!(circuit, logic => self.write_next(options, logic, words_mut(&mut next)));
        self.next_cells = std::mem::replace(&mut self.cells, next);
    }

    fn write_next<const WIDE_FROM: usize>(
        &self,
        options: StepOptions<WIDE_FROM>,
        logic: &impl Logic,
        next: &mut [u64],
    ) {
        let write = |sums: &mut RowSums, (strip, out): (usize, &mut [u64])| {
            dispatch!(options.level, simd => self.write_strip::<_, WIDE_FROM>(simd, logic, sums, strip, out));
        };
        if options.is_parallel {
            next.par_chunks_exact_mut(self.stride()).enumerate().for_each_init(RowSums::default, write);
        } else {
            let sums = &mut RowSums::default();
            next.chunks_exact_mut(self.stride()).enumerate().for_each(|strip| write(sums, strip));
        }
    }

    #[inline(always)]
    fn write_strip<S: Simd, const WIDE_FROM: usize>(
        &self,
        simd: S,
        logic: &impl Logic,
        sums: &mut RowSums,
        strip: usize,
        out: &mut [u64],
    ) {
        let (stride, last) = (self.stride(), self.strip_count() - 1);
        let stored = |strip: usize| &self.words()[strip * stride..][..stride];
        let beyond_edge = |opposite| if self.edges == Edges::Wrap { stored(opposite) } else { &DEAD_STRIP[..stride] };
        let last_bit = (self.width - 1) as u32 % 64;
        let strips = Strips {
            west: if strip == 0 { beyond_edge(last) } else { stored(strip - 1) },
            middle: stored(strip),
            east: if strip == last { beyond_edge(0) } else { stored(strip + 1) },
            west_end: if strip == 0 { last_bit } else { 63 },
            middle_end: if strip == last { last_bit } else { 63 },
        };
        // Wide vectors read further below the last row than the ghost rows reach, so narrow ones finish the strip.
        let wide_rows = if S::u64s::LEN >= WIDE_FROM { (stride - WIDE_LANES) / WIDE_LANES * WIDE_LANES } else { 0 };
        let (upper, lower) = out[1..=stride - GHOST_ROWS].split_at_mut(wide_rows);
        kernel::step_strip::<S, u64x8<S>, _>(simd, logic, strips, sums, upper);
        kernel::step_strip::<S, u64x4<S>, _>(simd, logic, strips.below(wide_rows), sums, lower);
        out[0] = 0;
        // Only a ghost row, or rows that round the height up, can hold anything.
        out[self.height as usize + 1..][..LANES - 1].fill(0);
    }

    /// Gives the first column, the bits inside the area and the rows' indices of each strip that an area touches.
    fn spans(&self, area: Area) -> impl Iterator<Item = (i64, u64, Range<usize>)> + Clone {
        let area = area.intersection(self.area());
        (area.x >> 6..(area.columns().end + 63) >> 6).map(move |strip| {
            let first = self.index(strip * 64, area.y);
            (strip * 64, area.column_mask(strip * 64), first..first + area.height as usize)
        })
    }

    fn strip_count(&self) -> usize {
        (self.width as usize).div_ceil(64)
    }

    fn stride(&self) -> usize {
        (self.height as usize).next_multiple_of(LANES) + GHOST_ROWS
    }

    fn index(&self, x: i64, y: i64) -> usize {
        (x as usize / 64) * self.stride() + y as usize + 1
    }

    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(self.cells.as_slice())
    }
}

pub(super) fn words_mut(bits: &mut FixedBitSet) -> &mut [u64] {
    bytemuck::cast_slice_mut(bits.as_mut_slice())
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), next_cells: FixedBitSet::new(), circuit: None, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if (self.area(), self.edges) == (source.area(), source.edges) {
            self.cells.as_mut_slice().copy_from_slice(source.cells.as_slice());
        } else {
            *self = source.clone();
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.area(), self.edges) == (other.area(), other.edges) && self.words() == other.words()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::naive::{self, Cells};

    proptest! {
        #![proptest_config(crate::testing::seeded(150))]

        #[test]
        fn every_path_matches_the_naive_stepper(
            width in prop_oneof![1..200_i64, Just(63), Just(64), Just(65), Just(128)],
            height in 1..23_i64,
            wrap: bool,
            is_parallel: bool,
            rule in naive::any_rule(),
            seed: u64,
        ) {
            let mut start = Grid::new(width, height, if wrap { Edges::Wrap } else { Edges::Dead });
            let mut expected = naive::soup(start.area(), seed);
            expected.iter().for_each(|&cell| start.set(cell, true));
            let mut grids: Vec<_> = kernel::all_levels().into_iter().map(|level| (level, start.clone())).collect();
            for generation in 0..5 {
                expected = naive::step(&expected, rule, Some((start.area(), start.edges)));
                for (level, grid) in &mut grids {
                    match generation % 2 {
                        0 => grid.step_on(StepOptions::<WIDE_LANES> { level: *level, is_parallel }, &rule.into()),
                        _ => grid.step_on(StepOptions::<0> { level: *level, is_parallel }, &rule.into()),
                    }
                    prop_assert_eq!(&grid.cells_in(Area::EVERYWHERE).collect::<Cells>(), &expected);
                    prop_assert_eq!(grid.population(), expected.len() as u64);
                }
            }
        }

        #[test]
        fn area_queries_agree_with_single_cells(x in -9..150_i64, y in -9..20_i64, width in 0..140_i64, height in 0..9_i64, seed: u64) {
            let mut grid = Grid::new(131, 17, Edges::Dead);
            naive::soup(grid.area(), seed).into_iter().for_each(|cell| grid.set(cell, true));
            let area = Area::new(x, y, width, height);
            let expected: Cells = area.cells().filter(|&cell| grid.get(cell)).collect();
            prop_assert_eq!((grid.count_in(area) as usize, grid.any_in(area)), (expected.len(), !expected.is_empty()));
            prop_assert_eq!(grid.cells_in(area).collect::<Cells>(), expected);
        }
    }

    #[test]
    fn a_glider_on_an_8x8_torus_is_home_after_32_generations() {
        let mut grid = Grid::new(8, 8, Edges::Wrap);
        [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].into_iter().for_each(|cell| grid.set(Cell::from(cell), true));
        let home = grid.clone();
        let back = (1..=64).find(|_| {
            grid.step(Rule::LIFE);
            grid == home
        });
        assert_eq!(back, Some(32));
    }
}
