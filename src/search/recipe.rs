//! What a search runs.

use std::{fmt, ops::RangeInclusive};

use crate::{
    life::{Area, Rule, Shape, Soup, Surface, Symmetry},
    pattern::{Notes, Pattern},
    text::grouped,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub rule: Rule,
    /// The side of each soup, in cells.
    pub size: u64,
    pub soup: Soup,
}

impl Recipe {
    pub const SIZES: RangeInclusive<u64> = 2..=256;

    /// The soups that hobbyists usually search: 16x16, and half full.
    pub fn usual(rule: Rule, seed: u64) -> Self {
        Self { rule, size: 16, soup: Soup { density: 50, symmetry: Symmetry::None, seed } }
    }

    /// Reads a rule that has no bounded grid.
    pub fn parse_rule(text: &str) -> Result<Rule, String> {
        let spec = text.parse::<crate::life::RuleSpec>().map_err(|error| error.to_string())?;
        let refusal = || format!("soups are searched on the open plane, so leave the grid out of {spec}");
        let rule = text
            .split(':')
            .next()
            .unwrap_or(text)
            .parse()
            .map_err(|error: crate::life::RuleError| error.to_string())?;
        (spec.surface == Surface::Plane).then_some(rule).ok_or_else(refusal)
    }

    /// Names the rule and the seed, and only what is unusual about the soups.
    pub fn in_short(self) -> String {
        let (Self { rule, size, soup }, usual) = (self, Self::usual(self.rule, self.soup.seed));
        let parts = [
            Some(rule.to_string()),
            (size != usual.size).then(|| format!("{size}x{size}")),
            (soup.density != usual.soup.density).then(|| format!("{}%", soup.density)),
            (soup.symmetry != usual.soup.symmetry).then(|| soup.symmetry.name().to_lowercase()),
            Some(format!("seed {}", soup.seed)),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// The soups are numbered from 1.
    pub fn cells(self, number: u64) -> Shape {
        self.soup.fill(Area::centred(self.size as i64, self.size as i64), &[number])
    }

    pub fn soup_as_pattern(self, number: u64) -> Pattern {
        self.pattern(self.cells(number), format!("Soup {}", grouped(number)))
    }

    pub(super) fn pattern(self, cells: Shape, name: String) -> Pattern {
        let mut pattern = Pattern::from(cells);
        pattern.spec.rule = self.rule.into();
        pattern.notes = Notes { name: Some(name), comments: vec![format!("From a search of {self}.")] };
        pattern
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} with soups of {size}x{size}, {}", self.rule, self.soup, size = self.size)
    }
}
