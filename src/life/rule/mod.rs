//! Birth and survival rules.

mod arrangement;
mod explanation;
pub(super) mod names;
mod spelling;

use std::fmt;

pub use arrangement::{Arrangements, Ring};

use crate::text::excerpt;

/// Which arrangements of live neighbours give birth, and which let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: Arrangements,
    survival: Arrangements,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{rule}\": {reason}")]
pub struct RuleError {
    rule: String,
    reason: String,
}

impl RuleError {
    pub(super) fn new(rule: &str, reason: impl Into<String>) -> Self {
        Self { rule: excerpt(rule), reason: reason.into() }
    }
}

impl Rule {
    pub const LIFE: Rule = Rule::new(&[3], &[2, 3]);

    pub const PRESETS: [(&str, Rule); 9] = [
        ("Life", Rule::LIFE),
        ("HighLife", Rule::new(&[3, 6], &[2, 3])),
        ("Day & Night", Rule::new(&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
        ("Seeds", Rule::new(&[2], &[])),
        ("Life without Death", Rule::new(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
        ("Maze", Rule::new(&[3], &[1, 2, 3, 4, 5])),
        ("Replicator", Rule::new(&[1, 3, 5, 7], &[1, 3, 5, 7])),
        ("Diamoeba", Rule::new(&[3, 5, 6, 7, 8], &[5, 6, 7, 8])),
        ("Morley", Rule::new(&[3, 6, 8], &[2, 4, 5])),
    ];

    /// A rule that goes by the counts of live neighbours alone.
    pub const fn new(birth: &[u8], survival: &[u8]) -> Self {
        Self { birth: Arrangements::of_counts(birth), survival: Arrangements::of_counts(survival) }
    }

    /// The rule that gives life to each arrangement of which `lives` accepts some ring.
    pub(super) fn deciding(lives: impl Fn(bool, Ring) -> bool) -> Self {
        let needs = |alive| {
            Ring::all()
                .filter(|&ring| lives(alive, ring))
                .map(Arrangements::of_ring)
                .fold(Arrangements::default(), Arrangements::with)
        };
        Self { birth: needs(false), survival: needs(true) }
    }

    /// What a live, or a dead, cell needs round it to be alive in the next generation.
    pub fn needs(self, alive: bool) -> Arrangements {
        if alive { self.survival } else { self.birth }
    }

    pub fn lives_next(self, alive: bool, neighbours: Ring) -> bool {
        self.needs(alive).holds(neighbours)
    }

    /// Whether only the number of live neighbours matters, and not where they stand.
    pub fn is_totalistic(self) -> bool {
        (0..=8).all(|count| self.birth.all_or_none(count).is_some() && self.survival.all_or_none(count).is_some())
    }

    pub fn name(self) -> Option<&'static str> {
        Self::PRESETS.iter().find(|(_, rule)| *rule == self).map(|(name, _)| *name)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "B{}/S{}", self.birth, self.survival)
    }
}
