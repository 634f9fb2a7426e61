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
        for Word { x, y, bits } in word.aligned() {
            *self.0.entry(Cell::new(x, y)).or_default() |= bits;
        }
    }

    pub fn contains(&self, word: impl Into<Word>) -> bool {
        let holds = |Word { x, y, bits }| self.0.get(&Cell::new(x, y)).is_some_and(|held| held & bits == bits);
        word.into().aligned().all(holds)
    }

    /// Removes and returns those of an aligned word's cells that are in the set, if there are any.
    #[inline(always)]
    fn take(&mut self, word: Word) -> Option<Word> {
        let held = self.0.get_mut(&Cell::new(word.x, word.y))?;
        let bits = *held & word.bits;
        *held ^= bits;
        (bits != 0).then_some(Word { bits, ..word })
    }

    /// Removes and returns the cells that are linked to `first` by gaps of at most [`REACH`]. Cells across the edge of
    /// a torus get the coordinates that they would have if the board went on past that edge.
    pub async fn take_cluster(&mut self, first: Cell, surface: Surface) -> Vec<Word> {
        let (mut cluster, mut done) = (Vec::from_iter(self.take(aligned(first))), 0);
        let extent = surface.extent();
        while let Some(&word) = cluster.get(done) {
            let near = word.bounds().grown(REACH);
            if surface.torus().is_none() || extent.encloses(near) {
                let Word { x, bits, .. } = word;
                let spread = bits | bits << 1 | bits << 2 | bits >> 1 | bits >> 2;
                for (x, bits) in [(x - 64, bits << 63 | bits << 62), (x, spread), (x + 64, bits >> 62 | bits >> 63)] {
                    if bits != 0 {
                        near.rows().for_each(|y| cluster.extend(self.take(Word { x, y, bits })));
                    }
                }
            } else {
                let near = word.cells().flat_map(|cell| Area::around(cell, REACH).cells());
                cluster.extend(near.filter(|&cell| self.take(aligned(surface.wrapped(cell))).is_some()).map(aligned));
            }
            done += 1;
            if done.is_multiple_of(CELLS_BETWEEN_YIELDS) {
                yield_now().await;
            }
        }
        cluster
    }

    /// Those of an aligned word's cells that are in the set.
    pub fn among(&self, word: Word) -> Word {
        Word { bits: word.bits & self.0.get(&Cell::new(word.x, word.y)).unwrap_or(&0), ..word }
    }
}

fn aligned(Cell { x, y }: Cell) -> Word {
    Word { x: x & !63, y, bits: 1 << (x & 63) }
}

impl<T: Into<Word>> FromIterator<T> for CellSet {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut set = Self(FxHashMap::with_capacity_and_hasher(items.size_hint().0, Default::default()));
        items.for_each(|item| set.insert(item.into()));
        set
    }
}
