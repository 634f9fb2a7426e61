//! The 51 ways in which a cell's live neighbours can stand, if turns and mirror images count as one.
//! Hensel notation names each by its count and a letter.

use std::fmt;

use crate::life::Cell;

/// Which of a cell's eight neighbours are alive. Bit 0 is north, and the others follow clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ring(pub u8);

const N: u8 = 1;
const NE: u8 = 2;
const E: u8 = 4;
const SE: u8 = 8;
const S: u8 = 16;
const SW: u8 = 32;
const W: u8 = 64;
const NW: u8 = 128;

/// One ring for each letter, for counts up to four. A higher count has the letter of its dead neighbours.
const EXAMPLES: [&[(char, u8)]; 5] = [
    &[(' ', 0)],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NW | N | NE),
        ('j', N | NE | W),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | NE | S | W),
        ('k', N | NE | SE | W),
        ('n', N | NE | SE | NW),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', N | NE | S | NW),
        ('w', N | NE | SW | W),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The number of each count's first arrangement. They are numbered by count, and then by letter.
const FIRST: [u8; 10] = [0, 1, 3, 9, 19, 32, 42, 48, 50, 51];

const ARRANGEMENT_OF: [u8; 256] = {
    let mut table = [0; 256];
    let mut count = 0;
    while count <= 8 {
        let mut letter = 0;
        while letter < examples(count).len() {
            let example = if count > 4 { !examples(count)[letter].1 } else { examples(count)[letter].1 };
            let mut turns = 0;
            while turns < 4 {
                let turned = example.rotate_left(2 * turns);
                let mirrored = turned.reverse_bits().rotate_left(1);
                table[turned as usize] = FIRST[count] + letter as u8;
                table[mirrored as usize] = FIRST[count] + letter as u8;
                turns += 1;
            }
            letter += 1;
        }
        count += 1;
    }
    table
};

const fn examples(count: usize) -> &'static [(char, u8)] {
    EXAMPLES[if count > 4 { 8 - count } else { count }]
}

impl Ring {
    /// The offset of each neighbour, in the order of the bits.
    pub const OFFSETS: [[i64; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

    pub fn round(cell: Cell, is_alive: impl Fn(Cell) -> bool) -> Self {
        Self(Self::OFFSETS.into_iter().rev().fold(0, |bits, way| bits << 1 | u8::from(is_alive(cell + way.into()))))
    }

    pub fn all() -> impl Iterator<Item = Ring> {
        (0..=u8::MAX).map(Ring)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Writes the ring in Hensel notation, such as `2a`.
impl fmt::Display for Ring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters: String = Arrangements::of_ring(*self).letters(self.count()).collect();
        write!(f, "{}{}", self.count(), letters.trim())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arrangements(u64);

impl Arrangements {
    pub const fn of_counts(counts: &[u8]) -> Self {
        match counts {
            [] => Self(0),
            [count, rest @ ..] => {
                let whole_count = (1 << FIRST[*count as usize + 1]) - (1 << FIRST[*count as usize]);
                Self(whole_count | Self::of_counts(rest).0)
            }
        }
    }

    pub fn of_ring(ring: Ring) -> Self {
        Self(1 << ARRANGEMENT_OF[usize::from(ring.0)])
    }

    pub fn named(count: usize, letter: char) -> Option<Self> {
        let place = examples(count).iter().position(|&(name, _)| name == letter)?;
        Some(Self(1 << FIRST[count] << place))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn holds(self, ring: Ring) -> bool {
        self.0 & Self::of_ring(ring).0 != 0
    }

    /// Returns `true` if the set has every arrangement of this count, `false` if it has none, and otherwise `None`.
    pub fn all_or_none(self, count: usize) -> Option<bool> {
        let whole = Self::of_counts(&[count as u8]).0;
        (self.0 & whole == whole || self.0 & whole == 0).then_some(self.0 & whole != 0)
    }

    /// Spells one count in the shortest way, such as `3`, `2ak` or `4-q`, unless the set has none of that count.
    pub fn spelling(self, count: usize) -> Option<String> {
        if let Some(has_all) = self.all_or_none(count) {
            return has_all.then(|| count.to_string());
        }
        let listed: String = self.letters(count).collect();
        let left_out: String = std::iter::once('-').chain(Self(!self.0).letters(count)).collect();
        Some(format!("{count}{}", if left_out.len() < listed.len() { left_out } else { listed }))
    }

    fn letters(self, count: usize) -> impl Iterator<Item = char> {
        let numbered = examples(count).iter().zip(FIRST[count]..);
        numbered.filter(move |&(_, number)| self.0 >> number & 1 == 1).map(|(&(letter, _), _)| letter)
    }
}

impl fmt::Display for Arrangements {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..=8).filter_map(|count| self.spelling(count)).try_for_each(|spelling| f.write_str(&spelling))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rings_share_a_name_just_when_they_are_turns_or_mirror_images_of_each_other() {
        let images = |ring: Ring| {
            let alive = move |cell: Cell| {
                ring.0 >> Ring::OFFSETS.iter().position(|&way| way == [cell.x, cell.y]).unwrap() & 1 == 1
            };
            (0..8).map(move |way| {
                let sign = |bit: i64| 1 - (way >> bit & 1) * 2;
                Ring::round(Cell::default(), |Cell { x, y }| {
                    alive(if way < 4 {
                        Cell::new(x * sign(0), y * sign(1))
                    } else {
                        Cell::new(y * sign(0), x * sign(1))
                    })
                })
            })
        };
        for (one, other) in Ring::all().flat_map(|one| Ring::all().map(move |other| (one, other))) {
            assert_eq!(one.to_string() == other.to_string(), images(one).any(|image| image == other), "{one} {other}");
        }
    }
}
