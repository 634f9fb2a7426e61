//! Birth and survival rules, and their usual spellings.

use std::{fmt, str::FromStr};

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

    fn named(text: &str) -> Option<Rule> {
        let letters = |name: &str| name.to_lowercase().replace("and", "").replace(|c: char| !c.is_alphanumeric(), "");
        let wanted = letters(text);
        if ["lifehistory", "conway", "conwayslife"].contains(&wanted.as_str()) {
            return Some(Rule::LIFE);
        }
        Self::PRESETS.iter().find(|(name, _)| letters(name) == wanted).map(|(_, rule)| *rule)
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

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if let Some(rule) = Rule::named(text) {
            return Ok(rule);
        }
        let refuse = |reason| Err(RuleError::new(text, reason));
        let compact: String = text.to_lowercase().split_whitespace().collect();
        let Some((birth, survival)) = split_counts(&compact) else {
            return refuse(name_of_other_family(&compact));
        };
        if compact.contains('9') {
            return refuse("a cell has only 0 to 8 neighbours");
        }
        if birth.contains('0') {
            return refuse("B0 rules, which flash all of empty space, are not supported");
        }
        let counts = |digits: &str| digits.bytes().map(|digit| digit - b'0').collect::<Vec<_>>();
        if birth.len().max(survival.len()) > 9 {
            return refuse("each neighbour count, 0 to 8, is listed once");
        }
        Ok(Rule::new(&counts(birth), &counts(survival)))
    }
}

/// The birth and survival digits of `b3/s23`, `b3s23`, `s23/b3`, `b3` or `23/3`.
fn split_counts(text: &str) -> Option<(&str, &str)> {
    fn halves(text: &str, second: char) -> (&str, &str) {
        match text.split_once(second) {
            Some((first, rest)) => (first.strip_suffix(['/', '_']).unwrap_or(first), rest),
            None => text.split_once('/').unwrap_or((text, "")),
        }
    }
    let swapped = |(survival, birth)| (birth, survival);
    let (birth, survival) = match (text.strip_prefix('b'), text.strip_prefix('s')) {
        (Some(rest), _) => halves(rest, 's'),
        (_, Some(rest)) => swapped(halves(rest, 'b')),
        _ => swapped(text.split_once('/')?),
    };
    let digits = [birth, survival].concat();
    (text.len() > 1 && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some((birth, survival))
}

fn name_of_other_family(text: &str) -> &'static str {
    if text.strip_suffix(['h', 'v']).and_then(split_counts).is_some() {
        "hexagonal and von Neumann neighbourhoods are not supported"
    } else if text.rsplit_once('/').is_some_and(|(front, _)| front.contains('/') && split_counts(front).is_some()) {
        "Generations rules, with more than two states, are not supported"
    } else if text.starts_with("map") || split_counts(&text.replace(|c| "-cekainyqjrtwz".contains(c), "")).is_some() {
        "non-totalistic rules are not supported"
    } else {
        "only Life-like rules are supported, written like B3/S23 with neighbour counts from 0 to 8"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_agree() {
        for text in ["B3/S23", "b3s23", "23/3", "S23/B3", "s23b3", "Life", "LifeHistory", " b3 / s32 ", "B3_S23"] {
            assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
        }
        for (text, canonical) in [("/2", "B2/S"), ("B234", "B234/S"), ("day and night", "B3678/S34678")] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn what_cannot_run_is_refused_by_name() {
        for (text, cause) in [
            ("B39/S23", "0 to 8"),
            ("B03/S23", "B0"),
            ("B2-a/S12", "non-totalistic"),
            ("345/2/4", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("WireWorld", "Life-like"),
            ("", "Life-like"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains(text), "{message}");
        }
    }
}
