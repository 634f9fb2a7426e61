//! A set of cells that can be added to and taken from, and the clusters in it.

use futures_lite::future::yield_now;
use rustc_hash::FxHashMap;

use crate::life::{Cell, Surface, Word};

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

    /// Moves those of a word's cells that are in the set to `taken`. On a torus the word may lie past the edges.
    #[inline(always)]
    fn take_into(&mut self, mut word: Word, surface: Surface, taken: &mut Vec<Word>) {
        let Some(torus) = surface.torus() else { return taken.extend(self.take(word)) };
        while let Some(first) = word.cells().next() {
            let Cell { x, y } = surface.wrapped(first) - first;
            let Some(part) = word.shifted(x, y).within(torus) else { return };
            taken.extend(part.aligned().filter_map(|part| self.take(part)).map(|part| part.shifted(-x, -y)));
            word.bits &= !part.bits;
        }
    }

    /// Removes and returns the cells that are linked to `first` by gaps of at most [`REACH`]. Cells across the edge of
    /// a torus get the coordinates that they would have if the board went on past that edge.
    pub async fn take_cluster(&mut self, first: Cell, surface: Surface) -> Vec<Word> {
        let first = Word { x: first.x & !63, y: first.y, bits: 1 << (first.x & 63) };
        let (mut cluster, mut done) = (Vec::from_iter(self.take(first)), 0);
        while let Some(&Word { x, y, bits }) = cluster.get(done) {
            let spread = bits | bits << 1 | bits << 2 | bits >> 1 | bits >> 2;
            for (x, bits) in [(x - 64, bits << 63 | bits << 62), (x, spread), (x + 64, bits >> 62 | bits >> 63)] {
                if bits != 0 {
                    for y in y - REACH..y + REACH + 1 {
                        self.take_into(Word { x, y, bits }, surface, &mut cluster);
                    }
                }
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

impl<T: Into<Word>> FromIterator<T> for CellSet {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut set = Self(FxHashMap::with_capacity_and_hasher(items.size_hint().0, Default::default()));
        items.for_each(|item| set.insert(item.into()));
        set
    }
}
