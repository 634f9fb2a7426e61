//! The second check of a large RLE file: whether its cells are within the limits, without keeping them.

use std::hint::select_unpredictable;

use rustc_hash::FxHashSet;

use super::{
    alphabet::{Alphabet, Symbol},
    body::MAX_COUNT,
};
use crate::{
    life::{FARTHEST, MAX_WORDS, PlaneFull, Surface, tree::MAX_LISTED_TILES},
    pattern::Fault,
};

pub struct Survey {
    /// What each byte does, in a form that needs no branches.
    strides: [Stride; 256],
    left: i64,
    place: Place,
    room: Room,
}

#[derive(Clone, Copy, Default)]
struct Stride {
    is_run_part: bool,
    is_digit: bool,
    is_alive: bool,
    digit: u8,
}

#[derive(Clone, Copy)]
struct Place {
    x: i64,
    y: i64,
    /// The run count so far, or 0.
    count: i64,
    /// Where the last word that was counted in this row ends.
    counted_to: i64,
}

/// What the cells will take up.
struct Room {
    words: usize,
    /// A bounded grid has none.
    tiles: Option<FxHashSet<(i64, i64)>>,
}

impl Survey {
    pub(super) fn new(alphabet: Alphabet, (left, top): (i64, i64), surface: Surface) -> Self {
        Self {
            strides: std::array::from_fn(|byte| Stride::of(alphabet.symbol(char::from(byte as u8)).ok())),
            left,
            place: Place::at(left, top),
            room: Room { words: 0, tiles: (surface == Surface::Plane).then(FxHashSet::default) },
        }
    }

    /// Takes the next piece of the cells, which must have been skimmed.
    ///
    /// A soup defeats branch prediction, so this branches only once for each line and each word of cells.
    pub fn read(&mut self, piece: &[u8]) -> Result<(), Fault> {
        let mut place = self.place;
        for &byte in piece {
            let stride = &self.strides[usize::from(byte)];
            if !stride.is_run_part {
                if byte == b'$' {
                    place = Place::at(self.left, place.y.saturating_add(place.count.max(1)));
                }
                continue;
            }
            let start = place.x;
            place.x = start.saturating_add(select_unpredictable(stride.is_digit, 0, place.count.max(1)));
            let longer_count = place.count.saturating_mul(10).saturating_add(stride.digit.into());
            place.count = select_unpredictable(stride.is_digit, longer_count, 0);
            if place.count > MAX_COUNT {
                return Err(Fault::TooFar);
            }
            let alive_to = select_unpredictable(stride.is_alive, place.x, i64::MIN);
            if alive_to > place.counted_to {
                place.counted_to = self.room.add(start.max(place.counted_to), alive_to, place.y)?;
            }
        }
        self.place = place;
        Ok(())
    }
}

impl Place {
    fn at(x: i64, y: i64) -> Self {
        Self { x, y, count: 0, counted_to: i64::MIN }
    }
}

impl Stride {
    fn of(symbol: Option<Symbol>) -> Self {
        let dead = Self { is_run_part: true, ..Self::default() };
        match symbol {
            Some(Symbol::Digit(digit)) => Self { is_digit: true, digit, ..dead },
            Some(Symbol::Alive) => Self { is_alive: true, ..dead },
            Some(Symbol::Dead) => dead,
            _ => Self::default(),
        }
    }
}

impl Room {
    /// Counts the words that hold the cells from `start` up to `end`, and returns where the last word ends.
    #[cold]
    fn add(&mut self, start: i64, end: i64, y: i64) -> Result<i64, Fault> {
        if start.abs().max(end.abs()).max(y.abs()) > FARTHEST {
            return Err(Fault::TooFar);
        }
        let (first, last) = (start >> 6, (end - 1) >> 6);
        self.words += (last - first + 1).min(MAX_WORDS as i64 + 1) as usize;
        if self.words > MAX_WORDS {
            return Err(Fault::TooManyCells);
        }
        if let Some(tiles) = &mut self.tiles {
            for column in first..=last {
                tiles.insert((column, y >> 6));
                if tiles.len() > MAX_LISTED_TILES {
                    return Err(PlaneFull::Scattered.into());
                }
            }
        }
        Ok((last + 1) << 6)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        life::{Area, Shape, naive},
        pattern::Pattern,
    };

    proptest! {
        #![proptest_config(crate::testing::seeded(50))]

        #[test]
        fn it_counts_the_words_that_the_reader_makes(x in -200..200_i64, width in 0..300_i64, piece in 1..99_usize, seed: u64) {
            let shape = Shape::from_iter(naive::soup(Area::new(x, -3, width, 7), seed));
            let rle = Pattern::from(shape.clone()).to_rle();
            let (_, cells) = rle.split_once("S23\n").unwrap();
            let mut survey = Survey::new(Alphabet::TwoState, (shape.bounds().unwrap_or_default().x, 0), Surface::Plane);
            cells.as_bytes().chunks(piece).try_for_each(|piece| survey.read(piece))?;
            prop_assert_eq!(survey.room.words, shape.words().len());
        }
    }
}
