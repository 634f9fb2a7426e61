//! Recognises a pattern wherever it has moved to, without keeping a copy of it.
//!
//! The cells are hashed as seen from an *anchor*, a place that moves with the pattern.
//! That is the corner of its bounds, except on a torus, where a pattern may have no corner.

use std::cmp::Ordering;

use super::budget::{Budget, stored_words};
use crate::life::{Area, Board, Cell, Word};

/// What hashing one word with live cells costs.
const HASH_COST: u64 = 16;
/// A regular pattern on a torus has many anchors that look alike. At most this many are tried along each side.
const MAX_TIES: usize = 8;
/// Above this population, only one anchor is tried.
const MAX_POPULATION_FOR_TIES: u64 = 5000;

#[derive(Clone, Copy)]
pub struct Fingerprint {
    /// Two different shapes have the same hash with a chance of about 1 in 2^64.
    pub hash: u128,
    anchor: Cell,
}

impl Fingerprint {
    pub fn of(board: &Board, budget: &mut Budget) -> Self {
        let anchors = anchors(board, Cell::default(), budget);
        let prints = anchors.into_iter().map(|anchor| Self { hash: hash(board, anchor, budget), anchor });
        prints.min_by_key(|print| print.hash).unwrap_or(Self { hash: 0, anchor: Cell::default() })
    }

    /// How far the pattern has travelled in the `generations` since `earlier`, if it is the same pattern.
    pub fn travel_since(
        self,
        earlier: Self,
        generations: u64,
        board: &Board,
        budget: &mut Budget,
    ) -> Option<(i64, i64)> {
        if self.hash != earlier.hash {
            return None;
        }
        let offset = |anchor: Cell| (anchor.x - earlier.anchor.x, anchor.y - earlier.anchor.y);
        let Some(area) = board.surface().torus().filter(|_| self.anchor != earlier.anchor) else {
            return Some(offset(self.anchor));
        };
        let travel = |anchor| (short_way(offset(anchor).0, area.width), short_way(offset(anchor).1, area.height));
        // Oscillators that swap phases round a torus seem to jump, faster than light or in no one direction.
        let is_possible = |far: i64, side: i64| far.unsigned_abs() <= generations && 2 * far.abs() < side;
        // Among copies of one spaceship, the nearest is the one that was there before.
        let mut anchors = anchors(board, earlier.anchor, budget);
        anchors.push(self.anchor);
        anchors
            .retain(|&anchor| is_possible(travel(anchor).0, area.width) && is_possible(travel(anchor).1, area.height));
        anchors.sort_by_key(|&anchor| travel(anchor).0.abs() + travel(anchor).1.abs());
        anchors
            .into_iter()
            .find(|&anchor| anchor == self.anchor || hash(board, anchor, budget) == self.hash)
            .map(travel)
    }
}

/// A distance round a ring, taken in the shorter direction.
fn short_way(distance: i64, side: i64) -> i64 {
    (distance + side / 2).rem_euclid(side) - side / 2
}

/// On a torus the rows' populations pick a row, and its cells pick a column. Of ties, those closest to `near` are kept.
fn anchors(board: &Board, near: Cell, budget: &mut Budget) -> Vec<Cell> {
    budget.charge(stored_words(board));
    let Some(area) = board.surface().torus() else { return board.bounds().map(Area::corner).into_iter().collect() };
    let mut rows = vec![0; area.height as usize];
    board.words_in(area).for_each(|word| rows[(word.y - area.y) as usize] += word.bits.count_ones());
    let is_small = rows.iter().map(|&count| u64::from(count)).sum::<u64>() <= MAX_POPULATION_FOR_TIES;
    let mut nearest_starts = |ring: &[u32], first: i64, near: i64| {
        budget.charge(8 * ring.len() as u64);
        let mut starts: Vec<_> = greatest_starts(ring).map(|index| first + index as i64).collect();
        starts.sort_by_key(|start| short_way(start - near, ring.len() as i64).abs());
        starts.truncate(if is_small { MAX_TIES } else { 1 });
        starts
    };
    let mut anchors = Vec::new();
    for y in nearest_starts(&rows, area.y, near.y) {
        let mut row = vec![0; area.width as usize];
        let cells = board.words_in(Area { y, height: 1, ..area }).flat_map(Word::cells);
        cells.for_each(|cell| row[(cell.x - area.x) as usize] = 1);
        anchors.extend(nearest_starts(&row, area.x, near.x).into_iter().map(|x| Cell::new(x, y)));
    }
    anchors
}

/// Finds the starts of a ring's lexicographically greatest rotation. There are several only if the ring repeats.
fn greatest_starts(ring: &[u32]) -> impl Iterator<Item = usize> + use<> {
    let length = ring.len();
    let at = |index: usize| ring[if index < length { index } else { index - length }];
    let (mut one, mut other, mut matched) = (0, 1, 0);
    while one < length && other < length && matched < length {
        // A start that loses rules out every start in the stretch that matched.
        match at(one + matched).cmp(&at(other + matched)) {
            Ordering::Equal => matched += 1,
            Ordering::Less => (one, matched) = (one + matched + 1, 0),
            Ordering::Greater => (other, matched) = (other + matched + 1, 0),
        }
        other += usize::from(one == other);
    }
    let spacing = if matched == length { one.abs_diff(other) } else { length };
    (one.min(other)..length).step_by(spacing.max(1))
}

/// The hash is a sum, so neither the order of the words nor how the board cuts them matters.
fn hash(board: &Board, anchor: Cell, budget: &mut Budget) -> u128 {
    let (mut sum, mut words) = (0_u128, 0);
    let mut add = |part: Area, dx: i64, dy: i64| {
        board.words_in(part).for_each(|word| {
            let Word { x, y, bits } = word.shifted(dx - anchor.x, dy - anchor.y);
            let wide = u128::from(bits) << (x & 63);
            for (column, bits) in [(x >> 6, wide as u64), ((x >> 6) + 1, (wide >> 64) as u64)] {
                sum = sum.wrapping_add(u128::from(bits) * u128::from(weight(column, y)));
            }
            words += 1;
        });
        for (cell, state) in board.has_states().then(|| board.states_in(part)).into_iter().flatten() {
            let Cell { x, y } = cell + Cell::new(dx, dy) - anchor;
            // The states go in the upper half, apart from the words' sums.
            sum = sum.wrapping_add(u128::from(weight(x, y).wrapping_mul(u64::from(state) - 1)) << 64);
            words += u64::from(x % 4 == 0);
        }
    };
    match board.surface().torus() {
        None => add(Area::EVERYWHERE, 0, 0),
        Some(area) => {
            for (dx, dy) in [(0, 0), (area.width, 0), (0, area.height), (area.width, area.height)] {
                add(Area { x: anchor.x - dx, y: anchor.y - dy, ..area }.intersection(area), dx, dy);
            }
        }
    }
    budget.charge(stored_words(board) + HASH_COST * words);
    sum
}

/// Returns a pseudo-random number for a word's place.
fn weight(column: i64, row: i64) -> u64 {
    let stir = |value: u64| (value ^ value >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(stir(stir(!column.cast_unsigned())).wrapping_add(row.cast_unsigned())))
}
