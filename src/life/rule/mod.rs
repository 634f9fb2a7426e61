//! Birth and survival rules.

mod explanation;
mod names;
mod spelling;

use std::fmt;

use crate::text::excerpt;

/// Which neighbour counts give birth and which let a cell survive: bit n stands for n neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    birth: u16,
    survival: u16,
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

    pub const fn new(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(counts: &[u8]) -> u16 {
            match counts {
                [] => 0,
                [count, rest @ ..] => 1 << *count | mask(rest),
            }
        }
        Self { birth: mask(birth), survival: mask(survival) }
    }

    pub fn lives_next(self, alive: bool, neighbours: usize) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    /// The neighbour counts with which a live, or a dead, cell is alive in the next generation.
    pub fn counts(self, alive: bool) -> impl Iterator<Item = usize> {
        (0..=8).filter(move |&neighbours| self.lives_next(alive, neighbours))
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
        let digits = |alive| self.counts(alive).map(|count| count.to_string()).collect::<String>();
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}
