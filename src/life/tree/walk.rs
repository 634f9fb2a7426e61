//! Reading a tree. Whatever is asked about an area visits only the nodes that touch it.

use rustc_hash::FxHashSet;

use super::{CENTRE, LEAF_LEVEL, LEAF_SIDE, Node, Tree};
use crate::life::{Area, Cell, MAX_STATE_CELLS, MAX_WORDS, PlaneFull, Shape, ShapeBuilder, StateRow, Word};

/// The level of the smallest squares that are counted without listing their cells.
pub const SMALLEST_TALLY: u32 = 3;

/// A node with its level and its place on the plane.
#[derive(Clone, Copy)]
pub(super) struct Square<'a> {
    pub node: &'a Node,
    pub level: u32,
    pub corner: Cell,
}

impl<'a> Square<'a> {
    pub fn area(self) -> Area {
        Area::new(self.corner.x, self.corner.y, 1 << self.level, 1 << self.level)
    }

    pub fn quarter(self, index: usize) -> Self {
        let corner = self.corner + Cell::new(index as i64 & 1, index as i64 >> 1) * (1 << (self.level - 1));
        Self { node: &self.node.quarters()[index], level: self.level - 1, corner }
    }

    pub fn quarter_with(self, cell: Cell) -> usize {
        let Cell { x, y } = cell - self.corner;
        ((x >> (self.level - 1)) + 2 * (y >> (self.level - 1))) as usize
    }

    /// Returns a leaf's live cells within an area. A branch gives none.
    fn words(self, area: Area) -> impl Iterator<Item = Word> + use<'a> {
        let rows =
            self.node.rows().iter().zip(self.corner.y..).take(if self.level == LEAF_LEVEL { LEAF_SIDE } else { 0 });
        rows.filter_map(move |(&bits, y)| Word { x: self.corner.x, y, bits: bits.into() }.within(area))
    }
}

impl Tree {
    pub(super) fn whole(&self) -> Square<'_> {
        let half = 1 << (self.level - 1);
        Square { node: &self.root, level: self.level, corner: CENTRE - Cell::new(half, half) }
    }

    /// The squares with live cells that touch an area, from the root down to a level.
    fn squares(&self, area: Area, lowest: u32) -> impl Iterator<Item = Square<'_>> {
        let is_wanted = move |square: &Square| !square.node.is_empty() && square.area().overlaps(area);
        let mut to_visit = Vec::from_iter(Some(self.whole()).filter(is_wanted));
        std::iter::from_fn(move || {
            let square = to_visit.pop()?;
            if square.level > lowest {
                to_visit.extend((0..4).map(|index| square.quarter(index)).filter(is_wanted));
            }
            Some(square)
        })
    }

    pub fn get(&self, cell: Cell) -> bool {
        self.words_in(Area::around(cell, 0)).next().is_some()
    }

    /// The 32 cells from one whose x is a multiple of 32.
    pub fn state_row(&self, first: Cell) -> StateRow {
        let root = Some(self.whole()).filter(|root| root.area().contains(first));
        let leaf = root
            .map(|root| (LEAF_LEVEL..self.level).fold(root, |square, _| square.quarter(square.quarter_with(first))));
        leaf.map_or([0; _], |leaf| leaf.node.state_row((first.y - leaf.corner.y) as usize))
    }

    /// The live cells of an area, in no particular order. In a large area there may be more than could ever be read.
    pub fn words_in(&self, area: Area) -> impl Iterator<Item = Word> {
        self.squares(area, LEAF_LEVEL).flat_map(move |square| square.words(area))
    }

    pub fn shape_in(&self, area: Area) -> Result<Shape, PlaneFull> {
        if area.encloses(self.whole().area())
            && self.population().max(64 * u128::from(self.tiles())) > 64 * MAX_WORDS as u128
        {
            return Err(PlaneFull::TooManyToList);
        }
        let mut builder = ShapeBuilder::default();
        for (visits, square) in self.squares(area, LEAF_LEVEL).enumerate() {
            square.words(area).for_each(|word| builder.add(word));
            // A leaf's rows are half words.
            if visits.max(builder.word_count() / 2) > MAX_WORDS {
                return Err(PlaneFull::TooManyToList);
            }
        }
        let shape = builder.build();
        match self.highest_state() {
            ..=1 => Ok(shape),
            _ if shape.population() > MAX_STATE_CELLS as u64 => Err(PlaneFull::TooManyToList),
            _ => Ok(shape.with_states_from(|first| self.state_row(first))),
        }
    }

    /// Gives the corner and the saturated population of each square of a level, which is at least [`SMALLEST_TALLY`].
    /// The squares lie a row lower than the plane's own, so they suit a picture and not an exact count.
    pub fn tally(&self, area: Area, level: u32) -> impl Iterator<Item = (Cell, u32)> {
        let lowest = level.clamp(LEAF_LEVEL, self.level - 1);
        let (per_side, side) = (1_usize << LEAF_LEVEL.saturating_sub(level), 1 << level.min(LEAF_LEVEL));
        let width = 1 << level.min(lowest);
        let count = move |square: Square, part: usize| {
            let (x, y) = (part % per_side * side, part / per_side * side);
            let population = if per_side == 1 {
                square.node.population().try_into().unwrap_or(u32::MAX)
            } else {
                square.node.rows()[y..y + side].iter().map(|row| (row >> x << (LEAF_SIDE - side)).count_ones()).sum()
            };
            (square.corner - CENTRE + Cell::new(x as i64, y as i64), population)
        };
        let squares =
            self.squares(area.shifted(CENTRE.x, CENTRE.y), lowest).filter(move |square| square.level == lowest);
        squares.flat_map(move |square| (0..per_side.pow(2)).map(move |part| count(square, part))).filter(
            move |&(corner, population)| population > 0 && Area::new(corner.x, corner.y, width, width).overlaps(area),
        )
    }

    pub fn bounds(&self) -> Option<Area> {
        [[0, 1], [2, 3], [0, 2], [1, 3]].into_iter().filter_map(|side| self.outermost(side)).reduce(Area::union)
    }

    /// Returns the bounds of some live cells, which include the farthest one on the side that has these two quarters.
    fn outermost(&self, side: [usize; 2]) -> Option<Area> {
        let mut front = vec![self.whole()];
        for _ in LEAF_LEVEL..self.level {
            let mut seen = FxHashSet::default();
            let mut below = |quarters: [usize; 2]| {
                let squares = front.iter().flat_map(|square| quarters.map(|index| square.quarter(index)));
                squares
                    .filter(|square| !square.node.is_empty() && seen.insert(square.node.address()))
                    .collect::<Vec<_>>()
            };
            let outer = below(side);
            front = if outer.is_empty() { below(side.map(|index| 3 - index)) } else { outer };
        }
        front.into_iter().flat_map(|leaf| leaf.words(leaf.area())).map(Word::bounds).reduce(Area::union)
    }
}
