//! `History` and `Super` rules. The odd states are alive and follow a plain rule, and the others record and label.

use super::{
    square_rule::Outcomes,
    transition::{CENTRE, Square, Transition, neighbour_bits},
};
use crate::life::Rule;

/// A cell in this state never changes, and kills the live cells beside it.
pub const BOUNDARY: u8 = 6;
/// From this state on, a live cell of a `Super` rule has a label, and leaves no trail.
const FIRST_LABEL: u8 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    History,
    Super,
}

impl Marks {
    pub fn suffix(self) -> &'static str {
        match self {
            Marks::History => "History",
            Marks::Super => "Super",
        }
    }

    pub fn states(self) -> usize {
        match self {
            Marks::History => 7,
            Marks::Super => 26,
        }
    }
}

pub struct Marked {
    pub outcomes: Outcomes,
    pub marks: Marks,
    pub live_rule: Option<Rule>,
}

/// A set of states, with a bit for each.
const fn set(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [state, rest @ ..] => 1 << *state | set(rest),
    }
}

const LABELS: u32 = set(&[13, 15, 17, 19, 21, 23, 25]);
const ALIVE: u32 = set(&[1, 3, 5, 7, 9, 11]) | LABELS;

impl Transition for Marked {
    const MOST_CELLS_ONE_BY_ONE: u32 = 28;

    #[inline(always)]
    fn next(&self, square: Square) -> u8 {
        let state = square[CENTRE];
        let near = square.iter().fold(0_u32, |near, state| near | 1 << (state % 32));
        let is_alive = state % 2 == 1;
        let lives = self.outcomes[usize::from(is_alive)][usize::from(neighbour_bits(square, |state| state % 2 == 1))];
        match state {
            7 | 8 | FIRST_LABEL.. if near & set(&[BOUNDARY]) != 0 => 0,
            _ if is_alive && lives && near & set(&[BOUNDARY]) == 0 => state,
            FIRST_LABEL.. if is_alive => 0,
            5 => 4,
            _ if is_alive => state + 1,
            BOUNDARY => BOUNDARY,
            4 | 8 if lives => state - 1,
            _ if lives && self.marks == Marks::Super => inherited(near & ALIVE),
            _ if lives => 1,
            _ => next_marker(state, near),
        }
    }
}

/// The state of a newborn cell. It takes after its parents if they agree, and states 3 and 7 defer to the others.
fn inherited(parents: u32) -> u8 {
    let only = |among: u32, ignored: u32| {
        let kinds = parents & !ignored;
        (kinds.is_power_of_two() && kinds & among != 0).then(|| kinds.ilog2() as u8)
    };
    let is_labelled = parents != 0 && parents & !(LABELS | set(&[7])) == 0;
    only(LABELS, set(&[3])).or(only(set(&[9, 11]), set(&[7]))).unwrap_or(if is_labelled { FIRST_LABEL } else { 1 })
}

/// The dead states from 14 on are markers, which pass signals to each other.
fn next_marker(state: u8, near: u32) -> u8 {
    let is_near = |states: u32| near & states != 0;
    match state {
        14 => 0,
        16 if is_near(ALIVE) => 14,
        18 if is_near(set(&[22])) => 22,
        20 if is_near(set(&[18])) => 18,
        22 if is_near(set(&[20])) => 20,
        24 if is_near(ALIVE) => 18,
        _ => state,
    }
}
