//! Any two-state rule of the 3x3 square, and the automata that are made from one.

use base64::{
    Engine,
    alphabet::STANDARD,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{
    Automaton, Dynamics, General, LocalRule,
    fading::Fading,
    legend::Legend,
    marked::{Marked, Marks},
    transition::{neighbour_bits, square_of},
};
use crate::life::{Cell, Ring, Rule, kernel::BitRule};

/// Whether a dead, and a live, cell is alive next. The index is from [`neighbour_bits`].
pub type Outcomes = [[bool; 256]; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbourhood {
    Moore,
    /// The square without its north-east and south-west corners.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours' bits that count.
    pub fn mask(self) -> u8 {
        match self {
            Neighbourhood::Moore => 0b1111_1111,
            Neighbourhood::Hexagonal => 0b1101_1011,
            Neighbourhood::VonNeumann => 0b0101_1010,
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        }
    }
}

pub struct SquareRule {
    outcomes: Outcomes,
    neighbourhood: Neighbourhood,
    notation: Notation,
}

enum Notation {
    Counts(Rule),
    Map(String),
    Wolfram(u8),
}

fn tabulated(lives: impl Fn(bool, u8) -> bool) -> Outcomes {
    [false, true].map(|alive| std::array::from_fn(|bits| lives(alive, bits as u8)))
}

fn ring_of(bits: u8) -> Ring {
    let place = |Cell { x, y }| 3 * (y + 1) + x + 1;
    Ring::round(Cell::default(), |cell| bits >> (7 - place(cell) + i64::from(place(cell) > 4)) & 1 == 1)
}

impl SquareRule {
    pub fn life_like(rule: Rule) -> Self {
        Self::counting(rule, Neighbourhood::Moore)
    }

    pub fn counting(rule: Rule, neighbourhood: Neighbourhood) -> Self {
        let outcomes = tabulated(|alive, bits| rule.lives_next(alive, ring_of(bits & neighbourhood.mask())));
        Self { outcomes, neighbourhood, notation: Notation::Counts(rule) }
    }

    /// Each row of cells is born from the one above it, and then stays.
    pub fn wolfram(number: u8) -> Self {
        let outcomes = tabulated(|alive, bits| alive || number >> (bits >> 5) & 1 == 1);
        Self { outcomes, neighbourhood: Neighbourhood::Moore, notation: Notation::Wolfram(number) }
    }

    /// Reads what follows `MAP`: a bit for each arrangement of the cell and its neighbours, in base 64.
    pub fn map(digits: &str) -> Option<Self> {
        let neighbourhood = match digits.len() {
            86 => Neighbourhood::Moore,
            22 => Neighbourhood::Hexagonal,
            6 => Neighbourhood::VonNeumann,
            _ => return None,
        };
        let bytes = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true)).decode(digits).ok()?;
        let with_centre =
            |bits: u8, centre: bool| u16::from(bits >> 4) << 5 | u16::from(centre) << 4 | u16::from(bits & 15);
        let outcomes = tabulated(|alive, bits| {
            let (cells, mask) = (with_centre(bits, alive), with_centre(neighbourhood.mask(), true));
            let counted = (0..9).rev().filter(|place| mask >> place & 1 == 1);
            let index = counted.fold(0, |index, place| index << 1 | usize::from(cells >> place & 1));
            bytes[index / 8] << (index % 8) >= 0x80
        });
        let lives = |alive: bool, ring| {
            outcomes[usize::from(alive)][usize::from(neighbour_bits(square_of(alive, ring), |state| state == 1))]
        };
        Some(match BitRule::deciding(lives) {
            BitRule::Isotropic(rule) if neighbourhood == Neighbourhood::Moore => Self::life_like(rule),
            _ => Self { outcomes, neighbourhood, notation: Notation::Map(digits.to_owned()) },
        })
    }

    pub fn fills_empty_space(&self) -> bool {
        self.outcomes[0][0]
    }

    fn as_life_like(&self) -> Option<Rule> {
        let Notation::Counts(rule) = self.notation else { return None };
        (self.neighbourhood == Neighbourhood::Moore && !self.fills_empty_space()).then_some(rule)
    }

    /// With more than two states, the rule must not fill empty space.
    pub fn into_automaton(self, states: usize) -> Automaton {
        self.as_life_like().filter(|_| states == 2).map_or_else(|| self.with_states(states).into(), Automaton::Life)
    }

    pub fn with_states(&self, states: usize) -> General {
        let local =
            |lives: &dyn Fn(bool, u8) -> bool| LocalRule::Fading(Box::new(Fading::new(&tabulated(lives), states)));
        let lives = |alive: bool, bits: u8| self.outcomes[usize::from(alive)][usize::from(bits)];
        // Whenever empty space would be alive, the board holds every cell's opposite, as in Golly.
        let dynamics = match (self.fills_empty_space(), lives(true, u8::MAX)) {
            (false, _) => Dynamics::Local(local(&lives)),
            (true, true) => Dynamics::Local(local(&|alive, bits| !lives(!alive, !bits))),
            (true, false) => Dynamics::Alternating([
                local(&|alive, bits| !lives(alive, bits)),
                local(&|alive, bits| lives(!alive, !bits)),
            ]),
        };
        let legend = Legend::of_fading(self.in_words(states), states);
        self.general(self.name(states), states, dynamics, legend)
    }

    /// The rule must not fill empty space.
    pub fn with_marks(&self, marks: Marks) -> General {
        let live_rule = self.as_life_like();
        let name = if live_rule == Some(Rule::LIFE) { "Life".to_owned() } else { self.name(2) } + marks.suffix();
        let rule = LocalRule::Marked(Box::new(Marked { outcomes: self.outcomes, marks, live_rule }));
        self.general(name, marks.states(), Dynamics::Local(rule), Legend::of_marks(self.in_words(2), marks))
    }

    fn general(&self, name: String, states: usize, dynamics: Dynamics, legend: Legend) -> General {
        let is_hexagonal = self.neighbourhood == Neighbourhood::Hexagonal;
        General { name, states, dynamics, is_hexagonal, legend, source: None, bits: None }
    }

    fn name(&self, states: usize) -> String {
        let suffix = self.neighbourhood.suffix();
        match (&self.notation, states) {
            (Notation::Counts(rule), 2) => format!("{rule}{suffix}"),
            (Notation::Counts(rule), _) => format!("{}/{}/{states}{suffix}", rule.needs(true), rule.needs(false)),
            (Notation::Map(digits), 2) => format!("MAP{digits}"),
            (Notation::Map(digits), _) => format!("MAP{digits}/{states}"),
            (Notation::Wolfram(number), _) => format!("W{number}"),
        }
    }

    fn in_words(&self, states: usize) -> String {
        let neighbours = self.neighbourhood.mask().count_ones() as usize;
        let words = match &self.notation {
            Notation::Counts(rule) => rule.explanation_with(neighbours),
            Notation::Map(_) => {
                format!(
                    "Each cell has {neighbours} neighbours, and the rule lists the outcome of every way they can stand."
                )
            }
            Notation::Wolfram(number) => format!(
                "Each row is born from the one above it, and then stays. The three cells above a cell, read as a binary \
                 number, pick the bit of {number} that says whether it is born."
            ),
        };
        let is_inverted = self.fills_empty_space() && states == 2;
        words
            + if is_inverted {
                " Whenever empty space would be alive, the board shows every cell's opposite."
            } else {
                ""
            }
    }
}
