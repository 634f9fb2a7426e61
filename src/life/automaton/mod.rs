//! Every rule that can run, behind one value. Most rules with two states run on bits, and the others on bytes.

mod constructor;
mod diagram;
mod fading;
mod legend;
mod listed;
mod marked;
mod ranged;
mod rule_file;
mod spelling;
mod square_rule;
#[cfg(test)]
mod tests;
mod transition;

use std::{fmt, sync::Arc};

pub use marked::BOUNDARY;
use rand::RngExt;
pub use ranged::{Count, Ranged};
pub use rule_file::{RuleFileError, is_rule_name};
pub use transition::Transition;
pub(super) use transition::{LocalRule, square_at, with_transition};

use self::{constructor::Constructor, diagram::Diagram, legend::Legend, marked::Marked, transition::square_of};
use super::{Area, Cell, PlaneFull, Rule, Shape, Surface, kernel::BitRule};
use crate::random;

/// A rule of any family. It is cheap to clone.
#[derive(Clone)]
pub enum Automaton {
    /// Two states, eight neighbours, the same in every direction, and no births in empty space.
    Life(Rule),
    General(Arc<General>),
}

pub struct General {
    /// The rule as Golly writes it in a pattern's header.
    name: String,
    states: usize,
    dynamics: Dynamics,
    is_hexagonal: bool,
    legend: Legend,
    /// The text of the `.rule` file that defines it, if one does.
    source: Option<String>,
    /// The rule for the two-state kernel in an even generation, if that can run it. It is filled in last.
    bits: Option<BitRule>,
}

/// How the next generation follows from this one.
pub enum Dynamics {
    Local(LocalRule),
    /// One rule for the even generations and one for the odd, which is how a flashing background is kept dark.
    Alternating([LocalRule; 2]),
    Ranged(Ranged),
}

impl Automaton {
    pub const LIFE: Self = Automaton::Life(Rule::LIFE);

    fn general(&self) -> Option<&General> {
        match self {
            Automaton::Life(_) => None,
            Automaton::General(general) => Some(general),
        }
    }

    /// The rule for the engines that store a byte for each cell, which even Life needs on a joined surface.
    pub(super) fn to_general(&self) -> Arc<General> {
        match self {
            Automaton::Life(rule) => Arc::new(square_rule::SquareRule::life_like(*rule).with_states(2)),
            Automaton::General(general) => general.clone(),
        }
    }

    pub fn life_like(&self) -> Option<Rule> {
        match *self {
            Automaton::Life(rule) => Some(rule),
            Automaton::General(_) => None,
        }
    }

    /// The rule as the two-state kernel runs it in this generation, if it can.
    #[inline]
    pub(super) fn in_bits(&self, generation: u64) -> Option<BitRule> {
        match self {
            Automaton::Life(rule) => Some((*rule).into()),
            Automaton::General(general) => {
                general.bits.map(|even| if generation % 2 == 1 { even.following() } else { even })
            }
        }
    }

    /// The Life-like rule that the live cells follow, whatever marks they have.
    pub fn live_rule(&self) -> Option<Rule> {
        self.life_like().or_else(|| self.marked()?.live_rule)
    }

    /// From 2 to 256. State 0 is empty space.
    pub fn states(&self) -> usize {
        self.general().map_or(2, |general| general.states)
    }

    /// Whether this is a `History` or `Super` rule, in which only the odd states are alive.
    pub fn has_marks(&self) -> bool {
        self.marked().is_some()
    }

    /// Whether state 1 is the live one, and any others are its stages of dying.
    pub fn has_fading(&self) -> bool {
        let has_other_states = |rule: &LocalRule| !matches!(rule, LocalRule::Fading(_));
        !matches!(self.general(), Some(General { dynamics: Dynamics::Local(rule), .. }) if has_other_states(rule))
    }

    /// Makes a soup suit the rule. Where no one state is the live one, each cell gets one at random.
    pub fn with_random_states(&self, soup: Shape, seed: u64) -> Shape {
        if self.has_fading() || self.has_marks() {
            return soup;
        }
        let mut rng = random::stream(seed, &[]);
        let states = (0..soup.population()).map(|_| rng.random_range(1..self.states()) as u8).collect();
        soup.with_states(states)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.general().is_some_and(|general| general.is_hexagonal)
    }

    /// The rule is the same again after this many generations.
    pub fn phases(&self) -> u64 {
        1 + u64::from(matches!(self.general(), Some(General { dynamics: Dynamics::Alternating(_), .. })))
    }

    /// Whether it runs on the surfaces whose edges are twisted, shifted or endless.
    pub fn has_joins(&self) -> bool {
        self.ranged().is_none()
    }

    pub fn has_hashlife(&self) -> bool {
        self.general().is_none_or(|general| matches!(general.dynamics, Dynamics::Local(_)))
    }

    pub fn source(&self) -> Option<&str> {
        self.general()?.source.as_deref()
    }

    pub fn check_surface(&self, surface: Surface) -> Result<(), PlaneFull> {
        match (self.ranged(), surface) {
            (Some(_), Surface::Joined(_)) => Err(PlaneFull::RangeOverJoins),
            (Some(ranged), Surface::Plane) if ranged.fills_empty_space() => Err(PlaneFull::BirthsEverywhere),
            _ => Ok(()),
        }
    }

    /// What a state of another rule becomes under this one. A state that this rule lacks is erased.
    pub fn adopt(&self, state: u8, had_marks: bool) -> u8 {
        match (had_marks, self.has_marks(), usize::from(state) < self.states()) {
            (true, false, _) | (true, true, false) => state % 2,
            (_, _, true) => state,
            _ => 0,
        }
    }

    /// One cell's next state, worked out in the plainest way. `state_at` takes an offset from that cell.
    pub fn next_state(&self, generation: u64, state_at: impl Fn(Cell) -> u8) -> u8 {
        let square = || {
            let mut cells = Area::around(Cell::default(), 1).cells().map(&state_at);
            std::array::from_fn(|_| cells.next().unwrap_or_default())
        };
        match &self.to_general().dynamics {
            Dynamics::Local(rule) => with_transition!(rule, transition => transition.next(square())),
            Dynamics::Alternating(rules) => {
                with_transition!(&rules[(generation % 2) as usize], transition => transition.next(square()))
            }
            Dynamics::Ranged(ranged) => ranged.next_state(state_at),
        }
    }

    /// How many cells away a neighbour can be.
    pub fn range(&self) -> i64 {
        self.ranged().map_or(1, Ranged::range)
    }

    fn ranged(&self) -> Option<&Ranged> {
        if let Dynamics::Ranged(ranged) = &self.general()?.dynamics { Some(ranged) } else { None }
    }

    fn marked(&self) -> Option<&Marked> {
        if let Dynamics::Local(LocalRule::Marked(marked)) = &self.general()?.dynamics { Some(marked) } else { None }
    }
}

impl General {
    pub fn dynamics(&self) -> &Dynamics {
        &self.dynamics
    }

    fn of_constructor(rule: Constructor) -> Self {
        let read = |seen: &[u8; 5], level: usize, state: u8| {
            let mut seen = *seen;
            seen[level] = if level == 0 { state } else { rule.as_seen(seen[0], level - 1, state) };
            Some(seen)
        };
        let outcome = |&[centre, neighbours @ ..]: &[u8; 5]| rule.next(centre, neighbours);
        let states: Vec<u8> = (0..rule.states() as u8).collect();
        let diagram = Diagram::tabulate(&vec![states; 5], [0; 5], read, outcome).expect("these rules are small");
        Self {
            name: rule.name().to_owned(),
            states: rule.states(),
            dynamics: Dynamics::Local(LocalRule::Table { diagram, has_corners: false }),
            is_hexagonal: false,
            legend: Legend::of_constructor(rule),
            source: None,
            bits: None,
        }
    }
}

impl Default for Automaton {
    fn default() -> Self {
        Self::LIFE
    }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Self {
        Automaton::Life(rule)
    }
}

impl From<General> for Automaton {
    fn from(general: General) -> Self {
        let in_bits = |rule: &LocalRule| {
            BitRule::deciding(|alive, ring| {
                with_transition!(rule, transition => transition.next(square_of(alive, ring))) == 1
            })
        };
        let bits = match &general.dynamics {
            Dynamics::Local(rule) if general.states == 2 => Some(in_bits(rule)),
            Dynamics::Alternating(rules) => match rules.each_ref().map(in_bits) {
                [BitRule::Isotropic(even), BitRule::Isotropic(odd)] => Some(BitRule::Alternating(even, odd)),
                _ => None,
            },
            _ => None,
        };
        Automaton::General(Arc::new(General { bits, ..general }))
    }
}

/// Two rule files of one name are different rules, unless their texts are the same.
impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Automaton::Life(ours), Automaton::Life(theirs)) => ours == theirs,
            (Automaton::General(ours), Automaton::General(theirs)) => {
                Arc::ptr_eq(ours, theirs) || (&ours.name, &ours.source) == (&theirs.name, &theirs.source)
            }
            _ => false,
        }
    }
}

impl Eq for Automaton {}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Automaton::Life(rule) => rule.fmt(f),
            Automaton::General(general) => f.write_str(&general.name),
        }
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
