//! Where the readers put cells, and where their limits are enforced.

use rustc_hash::FxHashSet;

use super::{Fault, lines::is_space};
use crate::life::{FARTHEST, MAX_WORDS, PlaneFull, ShapeBuilder, Surface, Word, tree::MAX_LISTED_TILES};

pub trait Sink {
    const KEEPS_CELLS: bool = true;

    /// Takes a word, and returns how many words the sink has now.
    fn add_word(&mut self, word: Word) -> Result<usize, Fault>;

    /// Adds up to 64 cells, from `x` rightwards, unless they are past a limit.
    #[inline]
    fn add_cells(&mut self, x: i64, y: i64, bits: u64) -> Result<(), Fault> {
        let first_x = x.saturating_add(bits.trailing_zeros().into());
        if first_x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST as u64 {
            return Err(Fault::TooFar);
        }
        if self.add_word(Word { x, y, bits })? > MAX_WORDS { Err(Fault::TooManyCells) } else { Ok(()) }
    }
}

impl Sink for ShapeBuilder {
    #[inline]
    fn add_word(&mut self, word: Word) -> Result<usize, Fault> {
        self.add(word);
        Ok(self.word_count())
    }
}

/// Counts aligned words that come in reading order, and their tiles, without keeping the cells.
pub struct Counter {
    pub words: usize,
    /// `None` on a bounded grid, which has no limit on tiles.
    tiles: Option<FxHashSet<(i64, i64)>>,
    last_place: Option<(i64, i64)>,
}

impl Counter {
    pub fn new(surface: Surface) -> Self {
        Self { words: 0, tiles: (surface == Surface::Plane).then(FxHashSet::default), last_place: None }
    }
}

impl Sink for Counter {
    const KEEPS_CELLS: bool = false;

    #[inline]
    fn add_word(&mut self, Word { x, y, .. }: Word) -> Result<usize, Fault> {
        self.words += usize::from(self.last_place.replace((x, y)) != Some((x, y)));
        let has_too_many = |tiles: &mut FxHashSet<_>| tiles.insert((x >> 6, y >> 6)) && tiles.len() > MAX_LISTED_TILES;
        if self.tiles.as_mut().is_some_and(has_too_many) { Err(PlaneFull::Scattered.into()) } else { Ok(self.words) }
    }
}

/// Reads two whole numbers with a comma or space between. Other text gives `None`, and too large a number an error.
pub fn position(text: &str) -> Option<Result<(i64, i64), Fault>> {
    let mut parts = text.split(|c: char| c == ',' || is_space(c)).filter(|part| !part.is_empty());
    let (Some(x), Some(y), None) = (parts.next(), parts.next(), parts.next()) else { return None };
    let number = |text: &str| {
        let digits = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
        let sign = if text.starts_with(['-', '−']) { -1 } else { 1 };
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse::<i64>().ok().filter(|&size| size <= FARTHEST).map(|size| sign * size))
    };
    Some(number(x)?.zip(number(y)?).ok_or(Fault::TooFar))
}
