//! The obvious stepper, cell by cell, which the tests trust.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{prelude::*, sample::subsequence};
use rand::RngExt;

use super::{Area, Cell, Edges, Ring, Rule};

pub type Cells = BTreeSet<Cell>;

pub fn step(cells: &Cells, rule: Rule, bounds: Option<(Area, Edges)>) -> Cells {
    let mut rings: BTreeMap<Cell, Ring> = cells.iter().map(|&cell| (cell, Ring(0))).collect();
    for (&cell, (bit, way)) in cells.iter().flat_map(|cell| std::iter::repeat(cell).zip((0..).zip(Ring::OFFSETS))) {
        let neighbour = cell - way.into();
        let neighbour = match bounds {
            Some((area, Edges::Wrap)) => {
                Cell::new(neighbour.x.rem_euclid(area.width), neighbour.y.rem_euclid(area.height))
            }
            Some((area, Edges::Dead)) if !area.contains(neighbour) => continue,
            _ => neighbour,
        };
        rings.entry(neighbour).or_default().0 |= 1 << bit;
    }
    rings
        .into_iter()
        .filter(|(cell, ring)| rule.lives_next(cells.contains(cell), *ring))
        .map(|(cell, _)| cell)
        .collect()
}

pub fn soup(area: Area, seed: u64) -> Cells {
    let mut rng = crate::random::stream(seed, &[]);
    let density = rng.random_range(0.15..0.7);
    area.cells().filter(|_| rng.random_bool(density)).collect()
}

/// Picks Life, another rule of counts, or a rule in which the neighbours' arrangement matters.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let counts = |from: u8| subsequence((from..=8).collect::<Vec<_>>(), 0..=8);
    let rings = |from: u8| {
        let names = subsequence((from..=u8::MAX).map(|bits| Ring(bits).to_string()).collect::<Vec<_>>(), 0..=45);
        names.prop_map(|names| names.concat())
    };
    prop_oneof![
        Just(Rule::LIFE),
        (counts(1), counts(0)).prop_map(|(birth, survival)| Rule::new(&birth, &survival)),
        (rings(1), rings(0)).prop_map(|(birth, survival)| format!("B{birth}/S{survival}").parse().unwrap()),
    ]
}
