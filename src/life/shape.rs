//! A set of live cells as a value, to be moved, turned and compared.

use rand::{Rng, RngExt};

use super::{Area, Cell, Word};

/// The words start at multiples of 64 and are in reading order, so equal sets of cells are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

impl Shape {
    /// Fills an area at random, each cell with the chance `density` to the nearest 1/256.
    pub fn soup(area: Area, density: f32, rng: &mut impl Rng) -> Self {
        let share = (density * 256.0).round().clamp(0.0, 255.0) as u8;
        // Each binary digit of the share, lowest first, halves the chance so far and adds a half or nothing.
        let mut random_bits = || {
            (0..8).fold(0, |bits, digit| match (rng.random::<u64>(), share >> digit & 1) {
                (random, 1) => bits | random,
                (random, _) => bits & random,
            })
        };
        let starts = area.rows().flat_map(|y| area.columns().step_by(64).map(move |x| (x, y)));
        starts.map(|(x, y)| Word { x, y, bits: random_bits() & area.column_mask(x) }).collect()
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words.iter().flat_map(|word| word.cells())
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.bits.count_ones())).sum()
    }

    pub fn bounds(&self) -> Option<Area> {
        self.words.iter().map(|word| word.bounds()).reduce(Area::union)
    }

    pub fn shifted(&self, dx: i64, dy: i64) -> Self {
        self.words.iter().map(|word| word.shifted(dx, dy)).collect()
    }

    /// The cells that are not in `other`.
    pub fn without(&self, other: &Shape) -> Self {
        let rest = |word: &Word| {
            let found = other.words.binary_search_by_key(&(word.y, word.x), |other| (other.y, other.x));
            Word { bits: word.bits & !found.map_or(0, |index| other.words[index].bits), ..*word }
        };
        Self { words: self.words.iter().map(rest).filter(|word| word.bits != 0).collect() }
    }

    /// Returns the shape moved so that the centre of its bounds is at `centre`.
    pub fn centred_on(&self, centre: Cell) -> Self {
        let own = self.bounds().unwrap_or_default().centre();
        self.shifted(centre.x - own.x, centre.y - own.y)
    }

    /// Returns the shape rotated or flipped about the origin.
    pub fn turned(&self, turn: Turn) -> Self {
        let words = self.words.iter();
        match turn {
            Turn::TopBottom => words.map(|&word| Word { y: -word.y, ..word }).collect(),
            Turn::LeftRight => {
                words.map(|&word| Word { x: -word.x - 63, bits: word.bits.reverse_bits(), ..word }).collect()
            }
            Turn::Clockwise => self.transposed().turned(Turn::LeftRight),
            Turn::Anticlockwise => self.transposed().turned(Turn::TopBottom),
        }
    }

    /// Swaps x and y, one 64x64 tile at a time, so that memory follows words and not cells.
    fn transposed(&self) -> Self {
        let mut by_tile = self.words.clone();
        by_tile.sort_unstable_by_key(|word| (word.x, word.y));
        let mut builder = ShapeBuilder::default();
        for tile in by_tile.chunk_by(|a, b| (a.x, a.y >> 6) == (b.x, b.y >> 6)) {
            let mut columns = [0_u64; 64];
            for cell in tile.iter().flat_map(|word| word.cells()) {
                columns[(cell.x & 63) as usize] |= 1 << (cell.y & 63);
            }
            for (bits, y) in columns.into_iter().zip(tile[0].x..) {
                builder.add(Word { x: tile[0].y & !63, y, bits });
            }
        }
        builder.build()
    }
}

impl<T: Into<Word>> FromIterator<T> for Shape {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut builder = ShapeBuilder::default();
        items.into_iter().for_each(|item| builder.add(item.into()));
        builder.build()
    }
}

/// Collects cells in any order. Reading order is the cheapest.
#[derive(Default)]
pub struct ShapeBuilder {
    words: Vec<Word>,
}

impl ShapeBuilder {
    #[inline]
    pub fn add(&mut self, word: Word) {
        for word in word.aligned() {
            match self.words.last_mut() {
                Some(last) if (last.x, last.y) == (word.x, word.y) => last.bits |= word.bits,
                _ => self.words.push(word),
            }
        }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    pub fn build(mut self) -> Shape {
        self.words.sort_unstable_by_key(|word| (word.y, word.x));
        self.words.dedup_by(|later, kept| {
            let same_place = (later.x, later.y) == (kept.x, kept.y);
            kept.bits |= if same_place { later.bits } else { 0 };
            same_place
        });
        Shape { words: self.words }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::naive;

    proptest! {
        #![proptest_config(crate::testing::seeded(30))]

        #[test]
        fn turns_and_shifts_move_every_cell(x in -150..50_i64, y in -150..50_i64, seed: u64) {
            let cells = naive::soup(Area::new(x, y, 90, 70), seed);
            let shape = Shape::from_iter(cells.clone());
            let mapped = |map: fn(i64, i64) -> [i64; 2]| cells.iter().map(|c| Cell::from(map(c.x, c.y))).collect::<Shape>();
            prop_assert_eq!(shape.turned(Turn::Clockwise), mapped(|x, y| [-y, x]));
            prop_assert_eq!(shape.turned(Turn::Anticlockwise), mapped(|x, y| [y, -x]));
            prop_assert_eq!(shape.turned(Turn::LeftRight), mapped(|x, y| [-x, y]));
            prop_assert_eq!(shape.turned(Turn::TopBottom), mapped(|x, y| [x, -y]));
            let other = naive::soup(Area::new(-20, -30, 90, 70), !seed);
            prop_assert_eq!(shape.without(&other.iter().copied().collect()), cells.difference(&other).copied().collect());
            prop_assert_eq!(shape.shifted(-37, 5), mapped(|x, y| [x - 37, y + 5]));
        }
    }

    #[test]
    fn a_soup_has_its_density_and_stays_in_its_area() {
        let area = Area::new(-7, 3, 500, 400);
        let soup = Shape::soup(area, 0.37, &mut crate::random::stream(1, &[]));
        assert_eq!(soup.bounds(), Some(area));
        assert!((soup.population() as f64 / area.size() as f64 - 0.37).abs() < 0.005);
    }
}
