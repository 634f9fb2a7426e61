//! Version 1 of a search's file, which holds all that is needed to go on with it.

use serde::{Deserialize, Serialize};

use super::{Findings, Recipe, findings::Tally, outcome::LONGEST_PERIOD};
use crate::{
    json::{self, JsonError, require},
    life::{Behaviour, Soup, Symmetry},
};

/// No search could ever run this many soups, and counting on from it cannot overflow.
const MOST_SOUPS: u64 = 1 << 62;
const LONGEST_APGCODE: usize = 1300;

#[derive(Debug, thiserror::Error)]
pub enum SearchFileError {
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error("{0}")]
    Invalid(String),
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u64,
    rule: String,
    size: u64,
    density: u64,
    symmetry: Symmetry,
    seed: u64,
    soups: u64,
    /// Each is a count, and the number of the first such soup.
    kept_growing: [u64; 2],
    never_settled: [u64; 2],
    /// Each is an apgcode, a period, the cells moved in it along two axes, a count, and the number of its first soup.
    objects: Vec<(String, u64, [u16; 2], u64, u64)>,
}

impl Findings {
    pub fn to_json(&self) -> String {
        let Recipe { rule, size, soup: Soup { density, symmetry, seed } } = self.recipe;
        let objects = self.objects.iter().map(|(apgcode, (behaviour, tally))| {
            let (period, travel) = behaviour.cycle().unwrap_or_default();
            (apgcode.clone(), period, [travel.x as u16, travel.y as u16], tally.count, tally.first_soup)
        });
        let [kept_growing, never_settled] = [self.kept_growing, self.never_settled].map(|it| [it.count, it.first_soup]);
        let (rule, soups, objects) = (rule.to_string(), self.soups, objects.collect());
        json::write(&File {
            version: 1,
            rule,
            size,
            density,
            symmetry,
            seed,
            soups,
            kept_growing,
            never_settled,
            objects,
        })
    }

    pub fn from_json(text: &str) -> Result<Self, SearchFileError> {
        match json::version_of(text)? {
            1 => json::read::<File>(text)?.checked().map_err(SearchFileError::Invalid),
            other => Err(JsonError::Version(other).into()),
        }
    }
}

impl File {
    fn checked(self) -> Result<Findings, String> {
        let Self { size, density, symmetry, seed, soups, .. } = self;
        for (field, value, range) in
            [("size", size, Recipe::SIZES), ("density", density, Soup::DENSITIES), ("soups", soups, 0..=MOST_SOUPS)]
        {
            require(field, range.contains(&value), format!("from {} to {}", range.start(), range.end()))?;
        }
        let tally = |field: &str, count: u64, first_soup: u64| {
            let is_possible = count == 0 || (1..=soups).contains(&first_soup);
            require(field, is_possible, "counts from the soups that were run").map(|()| Tally { count, first_soup })
        };
        let of_soups = |field: &str, [count, first_soup]: [u64; 2]| {
            require(field, count <= soups, "no more than the soups that were run").and(tally(field, count, first_soup))
        };
        let recipe = Recipe { rule: Recipe::parse_rule(&self.rule)?, size, soup: Soup { density, symmetry, seed } };
        let mut findings = Findings::new(recipe);
        findings.soups = soups;
        findings.kept_growing = of_soups("kept_growing", self.kept_growing)?;
        findings.never_settled = of_soups("never_settled", self.never_settled)?;
        for (apgcode, period, [dx, dy], count, first_soup) in self.objects {
            let is_code = apgcode.starts_with(['x', 'o'])
                && apgcode.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_'));
            require("objects", is_code && apgcode.len() <= LONGEST_APGCODE, "named by apgcodes")?;
            require(
                "objects",
                (1..=LONGEST_PERIOD).contains(&period),
                format!("of periods from 1 to {LONGEST_PERIOD}"),
            )?;
            findings.insert(
                apgcode,
                Behaviour::repeating(period, (dx.into(), dy.into())),
                tally("objects", count, first_soup)?,
            );
        }
        Ok(findings)
    }
}
