//! Splits something that repeats into the objects that would each do the same alone, such as two blocks side by side.
//!
//! Every cell belongs to a part, at first that of the cells that it touches. The whole is run for one period, and wherever the parts round a cell
//! do not account for its fate one by one, they become one part.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::life::{Area, Cell, Ring, Rule};

/// After `period` generations the cells are as they were, but moved by `travel`.
pub fn separate(cells: &[Cell], rule: Rule, period: u64, travel: Cell) -> Vec<Vec<Cell>> {
    let mut parts = Parts { leaders: (0..cells.len()).collect(), joins: 0 };
    // Touching cells must be one part before anything else is judged.
    let start: Owners = cells.iter().copied().zip(0..).collect();
    for (cell, &index) in &start {
        cell.neighbours().filter_map(|near| start.get(&near)).for_each(|&other| parts.join(index, other));
    }
    // Two parts that have become one may do together what neither did alone, so it goes round until none joins.
    loop {
        let joins = parts.joins;
        let end = (0..period).fold(start.clone(), |owners, _| step(&owners, rule, &mut parts));
        for (&cell, index) in cells.iter().zip(0..) {
            parts.join(index, end.get(&(cell + travel)).copied().unwrap_or(index));
        }
        if parts.joins == joins {
            break;
        }
    }
    let mut sorted: Vec<_> = (0..cells.len()).map(|index| (parts.leader(index), cells[index])).collect();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|&(_, cell)| cell).collect()).collect()
}

/// Each live cell with one of its part's first cells, by index.
type Owners = FxHashMap<Cell, usize>;

fn step(owners: &Owners, rule: Rule, parts: &mut Parts) -> Owners {
    let candidates: FxHashSet<Cell> = owners.keys().flat_map(|&cell| Area::around(cell, 1).cells()).collect();
    let mut next = Owners::default();
    for cell in candidates {
        let mut part_at = |cell| owners.get(&cell).map(|&owner| parts.leader(owner));
        let (centre, ring) = (part_at(cell), Ring::OFFSETS.map(|way| part_at(cell + way.into())));
        let mut near: Vec<usize> = ring.into_iter().chain([centre]).flatten().collect();
        near.sort_unstable();
        near.dedup();
        let lives_among = |counts: &dyn Fn(usize) -> bool| {
            let bits = ring.iter().rev().fold(0, |bits, part| bits << 1 | u8::from(part.is_some_and(counts)));
            rule.lives_next(centre.is_some_and(counts), Ring(bits))
        };
        let lives = lives_among(&|_| true);
        let makers: Vec<usize> = near.iter().copied().filter(|&part| lives_among(&|other| other == part)).collect();
        // Cells that touch are one object, whatever they do.
        if centre.is_some() || makers.len() != usize::from(lives) {
            near.iter().for_each(|&part| parts.join(near[0], part));
        }
        next.extend(lives.then(|| (cell, *makers.first().unwrap_or(&near[0]))));
    }
    next
}

/// Disjoint sets.
struct Parts {
    leaders: Vec<usize>,
    joins: usize,
}

impl Parts {
    fn leader(&mut self, mut index: usize) -> usize {
        while self.leaders[index] != index {
            self.leaders[index] = self.leaders[self.leaders[index]];
            index = self.leaders[index];
        }
        index
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.leaders[one] = other;
        self.joins += usize::from(one != other);
    }
}
