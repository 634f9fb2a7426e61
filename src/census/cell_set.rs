//! A set of cells that can be added to and taken from, and the clusters in it.

use futures_lite::future::yield_now;
use rustc_hash::FxHashMap;

use crate::life::{Area, Cell, Surface, Word};

/// Cells further apart than this have no neighbour in common.
const REACH: i64 = 2;
pub const CELLS_BETWEEN_YIELDS: usize = 4096;

/// The cells are stored as words of 64 in a row, each keyed by its first cell.
#[derive(Clone, Default)]
pub struct CellSet(FxHashMap<Cell, u64>);

impl CellSet {
    pub fn insert(&mut self, word: Word) {
        word.aligned().for_each(|Word { x, y, bits }| *self.0.entry(Cell::new(x, y)).or_default() |= bits);
    }

    pub fn contains(&self, word: impl Into<Word>) -> bool {
        let holds = |Word { x, y, bits }| self.0.get(&Cell::new(x, y)).is_some_and(|held| held & bits == bits);
        word.into().aligned().all(holds)
    }

    /// Removes and returns those of the word's cells that are in the set.
    fn take(&mut self, mut word: Word) -> impl Iterator<Item = Cell> + use<> {
        let mut taken = 0_u128;
        for Word { x, y, bits } in word.aligned() {
            if let Some(held) = self.0.get_mut(&Cell::new(x, y)) {
                taken |= u128::from(*held & bits) << (x - (word.x & !63));
                *held &= !bits;
            }
        }
        word.bits = (taken >> (word.x & 63)) as u64;
        word.cells()
    }

    /// Removes and returns the cells that are linked to `first` by gaps of at most [`REACH`]. Cells across the edge of
    /// a torus get the coordinates that they would have if the board went on past that edge.
    pub async fn take_cluster(&mut self, first: Cell, surface: Surface) -> Vec<Cell> {
        let (mut cluster, mut done) = (Vec::from_iter(self.take(first.into())), 0);
        let extent = surface.extent();
        while let Some(&cell) = cluster.get(done) {
            let near = Area::around(cell, REACH);
            if extent.encloses(near) {
                let row = |y| Word { x: near.x, y, bits: (1 << near.width) - 1 };
                near.rows().for_each(|y| cluster.extend(self.take(row(y))));
            } else {
                cluster.extend(near.cells().filter(|&other| self.take(surface.wrapped(other).into()).count() > 0));
            }
            done += 1;
            if done.is_multiple_of(CELLS_BETWEEN_YIELDS) {
                yield_now().await;
            }
        }
        cluster
    }
}

impl<T: Into<Word>> FromIterator<T> for CellSet {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self::default();
        items.into_iter().for_each(|item| set.insert(item.into()));
        set
    }
}
