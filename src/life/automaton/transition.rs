//! The rules in which the 3x3 square round a cell decides its next state, and the interface that engines step them by.

use fearless_simd::Simd;

use super::{diagram::Diagram, fading::Fading, listed::Listed, marked::Marked};
use crate::life::Ring;

/// The states of a cell and its eight neighbours, in reading order.
pub type Square = [u8; 9];
pub const CENTRE: usize = 4;

pub trait Transition: Sync {
    /// A row is stepped whole, and not cell by cell, if more of its 32 cells than this need it.
    const MOST_CELLS_ONE_BY_ONE: u32 = 20;

    const HAS_CORNERS: bool = true;

    fn next(&self, square: Square) -> u8;

    /// Whether an empty cell can ever become anything else.
    #[inline(always)]
    fn has_births(&self) -> bool {
        true
    }

    /// Steps the middle 32 cells of the middle row.
    #[inline(always)]
    fn next_row<S: Simd>(&self, _: S, rows: &[[u8; 34]; 3]) -> [u8; 32] {
        let mut next = [0; 32];
        for (x, state) in next.iter_mut().enumerate() {
            *state = self.next(square_at(rows, x));
        }
        next
    }
}

/// The square whose left column is `x`.
#[inline(always)]
pub fn square_at<const N: usize>([above, here, below]: &[[u8; N]; 3], x: usize) -> Square {
    [above[x], above[x + 1], above[x + 2], here[x], here[x + 1], here[x + 2], below[x], below[x + 1], below[x + 2]]
}

pub fn square_of(alive: bool, ring: Ring) -> Square {
    let mut square = [u8::from(alive); 9];
    for ([x, y], bit) in Ring::OFFSETS.into_iter().zip(0..) {
        square[(3 * y + x + 4) as usize] = ring.0 >> bit & 1;
    }
    square
}

/// The neighbours that count, as bits in the order of a `MAP` rule: north-west highest, and south-east lowest.
#[inline(always)]
pub fn neighbour_bits([nw, n, ne, w, _, e, sw, s, se]: Square, counts: impl Fn(u8) -> bool) -> u8 {
    let bit = |state: u8, value: u8| if counts(state) { value } else { 0 };
    bit(nw, 128) | bit(n, 64) | bit(ne, 32) | bit(w, 16) | bit(e, 8) | bit(sw, 4) | bit(s, 2) | bit(se, 1)
}

pub enum LocalRule {
    Fading(Box<Fading>),
    Marked(Box<Marked>),
    Listed(Listed),
    /// The diagram reads the centre, and then the neighbours.
    Table {
        diagram: Diagram,
        has_corners: bool,
    },
    /// The diagram reads the neighbours, and then the centre, as Golly's rule trees do.
    Tree {
        diagram: Diagram,
        has_corners: bool,
    },
}

/// Evaluates an expression with a rule's own [`Transition`], so that the loops in it are compiled for each kind.
macro_rules! with_transition {
    ($rule:expr, $transition:ident => $body:expr) => {{
        use $crate::life::automaton::LocalRule;
        macro_rules! run {
            ($value:expr) => {{
                let $transition = $value;
                $body
            }};
        }
        match $rule {
            LocalRule::Fading(fading) => run!(&**fading),
            LocalRule::Listed(listed) => run!(listed),
            LocalRule::Marked(marked) => run!(&**marked),
            LocalRule::Table { diagram, has_corners: false } => run!(&diagram.reader::<true, false>()),
            LocalRule::Table { diagram, has_corners: true } => run!(&diagram.reader::<true, true>()),
            LocalRule::Tree { diagram, has_corners: false } => run!(&diagram.reader::<false, false>()),
            LocalRule::Tree { diagram, has_corners: true } => run!(&diagram.reader::<false, true>()),
        }
    }};
}
pub(crate) use with_transition;
