//! A set of cells that are not empty, as a value, to be moved, turned and compared.

use rand::{Rng, RngExt};

use super::{Area, Cell, StateRow, Word};

/// The words start at multiples of 64 and are in reading order, so equal sets of cells are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    words: Vec<Word>,
    /// Each cell's state, in reading order. It is empty if they are all 1.
    states: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

impl Turn {
    /// Where a cell goes, in a turn about the origin.
    pub fn of(self, Cell { x, y }: Cell) -> Cell {
        match self {
            Turn::Clockwise => Cell::new(-y, x),
            Turn::Anticlockwise => Cell::new(y, -x),
            Turn::LeftRight => Cell::new(-x, y),
            Turn::TopBottom => Cell::new(x, -y),
        }
    }

    /// Where a cell of a hexagonal grid goes. A turn is then a sixth of a circle.
    pub fn of_hexagon(self, Cell { x, y }: Cell) -> Cell {
        match self {
            Turn::Clockwise => Cell::new(x - y, x),
            Turn::Anticlockwise => Cell::new(y, y - x),
            Turn::LeftRight => Cell::new(y - x, y),
            Turn::TopBottom => Cell::new(x - y, -y),
        }
    }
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

    /// Takes cells in any order, and leaves out those in state 0. A cell that comes twice has its later state.
    pub fn of_states(cells: impl IntoIterator<Item = (Cell, u8)>) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.reverse();
        cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
        cells.dedup_by_key(|&mut (cell, _)| cell);
        cells.retain(|&(_, state)| state != 0);
        Self::from_iter(cells.iter().map(|&(cell, _)| cell))
            .with_states(cells.iter().map(|&(_, state)| state).collect())
    }

    /// Takes a state for each cell in reading order, none of which may be 0.
    pub fn with_states(self, states: Vec<u8>) -> Self {
        Self { states: if states.iter().all(|&state| state == 1) { Vec::new() } else { states }, ..self }
    }

    /// Takes the cells' states from a board, which gives the 32 that start at a multiple of 32.
    pub fn with_states_from(self, state_row: impl Fn(Cell) -> StateRow) -> Self {
        let states = self.words.iter().flat_map(|word| word.states(&state_row)).map(|(_, state)| state).collect();
        self.with_states(states)
    }

    /// Gives each cell another state, and leaves it out if that is 0.
    pub fn map_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        let kept = || self.states().map(|(cell, state)| (cell, new_state(state))).filter(|&(_, state)| state != 0);
        Self::from_iter(kept().map(|(cell, _)| cell)).with_states(kept().map(|(_, state)| state).collect())
    }

    /// The cells in reading order, with their states.
    pub fn states(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.cells().zip(self.states.iter().copied().chain(std::iter::repeat(1)))
    }

    pub fn highest_state(&self) -> u8 {
        self.states.iter().copied().max().unwrap_or(u8::from(!self.is_empty()))
    }

    /// Each word with the states of its cells, or with none if all the shape's are 1.
    pub fn words_with_states(&self) -> impl Iterator<Item = (Word, &[u8])> {
        let mut rest = &self.states[..];
        self.words
            .iter()
            .map(move |&word| (word, rest.split_off(..word.bits.count_ones() as usize).unwrap_or_default()))
    }

    /// Returns a function that finds the states of one of the shape's own words.
    pub fn states_by_word<'a>(&'a self) -> impl Fn(&Word) -> &'a [u8] {
        let listed: Vec<_> =
            self.words_with_states().map(|(_, states)| states).take_while(|it| !it.is_empty()).collect();
        move |word| if listed.is_empty() { &[] } else { self.index_of(word).map_or(&[], |index| listed[index]) }
    }

    fn index_of(&self, word: &Word) -> Option<usize> {
        self.words.binary_search_by_key(&(word.y, word.x), |own| (own.y, own.x)).ok()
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
        Self { states: self.states.clone(), ..self.words.iter().map(|word| word.shifted(dx, dy)).collect() }
    }

    /// The cells that are not in `other`.
    pub fn without(&self, other: &Shape) -> Self {
        self.masked(|word| !other.bits_at(word))
    }

    /// The cells that are also in `other`, whatever their states there.
    pub fn overlap(&self, other: &Shape) -> Self {
        self.masked(|word| other.bits_at(word))
    }

    /// The cells of both shapes. Where they meet, this one's state shows.
    pub fn over(&self, beneath: &Shape) -> Self {
        match self.states.is_empty() && beneath.states.is_empty() {
            true => self.words.iter().chain(&beneath.words).copied().collect(),
            false => Self::of_states(beneath.states().chain(self.states())),
        }
    }

    fn bits_at(&self, word: &Word) -> u64 {
        self.index_of(word).map_or(0, |index| self.words[index].bits)
    }

    fn masked(&self, mask: impl Fn(&Word) -> u64) -> Self {
        let (mut words, mut kept) = (Vec::new(), Vec::new());
        for (word, states) in self.words_with_states() {
            let bits = word.bits & mask(&word);
            words.extend((bits != 0).then_some(Word { bits, ..word }));
            kept.extend(
                states
                    .iter()
                    .zip(word.cells())
                    .filter(|(_, cell)| bits >> (cell.x - word.x) & 1 == 1)
                    .map(|(state, _)| state),
            );
        }
        Self { words, states: Vec::new() }.with_states(kept)
    }

    /// Returns the shape moved so that the centre of its bounds is at `centre`.
    pub fn centred_on(&self, centre: Cell) -> Self {
        let own = self.bounds().unwrap_or_default().centre();
        self.shifted(centre.x - own.x, centre.y - own.y)
    }

    /// Returns the shape rotated or flipped about the origin.
    pub fn turned(&self, turn: Turn) -> Self {
        if !self.states.is_empty() {
            return Self::of_states(self.states().map(|(cell, state)| (turn.of(cell), state)));
        }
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
        Shape { words: self.words, states: Vec::new() }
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
