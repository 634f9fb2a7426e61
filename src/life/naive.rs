//! The obvious stepper, cell by cell, which the tests trust.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use rand::RngExt;

use super::{Area, Cell, Edges, Rule};

pub type Cells = BTreeSet<Cell>;

pub fn step(cells: &Cells, rule: Rule, bounds: Option<(Area, Edges)>) -> Cells {
    let mut counts: BTreeMap<Cell, usize> = cells.iter().map(|&cell| (cell, 0)).collect();
    for neighbour in cells.iter().flat_map(|cell| cell.neighbours()) {
        let neighbour = match bounds {
            Some((area, Edges::Wrap)) => {
                Cell::new(neighbour.x.rem_euclid(area.width), neighbour.y.rem_euclid(area.height))
            }
            Some((area, Edges::Dead)) if !area.contains(neighbour) => continue,
            _ => neighbour,
        };
        *counts.entry(neighbour).or_default() += 1;
    }
    counts
        .into_iter()
        .filter(|(cell, count)| rule.lives_next(cells.contains(cell), *count))
        .map(|(cell, _)| cell)
        .collect()
}

pub fn soup(area: Area, seed: u64) -> Cells {
    let mut rng = crate::random::stream(seed, &[]);
    let density = rng.random_range(0.15..0.7);
    area.cells().filter(|_| rng.random_bool(density)).collect()
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    let counts = |from: u8| proptest::sample::subsequence((from..=8).collect::<Vec<_>>(), 0..=8);
    prop_oneof![Just(Rule::LIFE), (counts(1), counts(0)).prop_map(|(birth, survival)| Rule::new(&birth, &survival))]
}
