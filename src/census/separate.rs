//! Splits a pattern into parts that would each do the same alone, such as two blocks side by side.
//!
//! Islands affect each other only by preventing a birth in a gap between them. So a set of islands can stand alone if
//! it gives birth in none of its gaps.

use std::collections::{BTreeMap, BTreeSet};

use futures_lite::future::yield_now;

use super::{
    islands::{Gap, Islands},
    isolated::{IsolatedPattern, unwrapped},
};
use crate::life::{Cell, Rule};

/// Up to this many islands, every way to split them is tried. For n islands that takes 3^n steps.
const MOST_ISLANDS_SEARCHED: usize = 11;

/// Splits a pattern into parts that do not affect each other for `generations` generations.
pub async fn independent_parts(pattern: &IsolatedPattern, rule: Rule, generations: u64) -> Vec<Vec<Cell>> {
    let mut islands = Islands::over(generations, pattern, rule).await;
    islands.join_dependent(rule);
    let parts = islands.indices();
    cells_by_part(&islands.cells, parts, pattern)
}

/// Splits a pattern into the most parts that each repeat alone. In each `period` the pattern moves by `travel`.
pub async fn objects(pattern: &IsolatedPattern, rule: Rule, period: u64, travel: Cell) -> Vec<Vec<Cell>> {
    let mut islands = Islands::over(period, pattern, rule).await;
    islands.close_cycle(travel, pattern.surface);
    let island_of = islands.indices();
    islands.join_dependent(rule);
    let group_of = islands.indices();

    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    for (index, &weight) in islands.weights.iter().enumerate() {
        *groups.entry(group_of[index]).or_default().weights.entry(island_of[index]).or_default() += weight;
    }
    for gap in &islands.gaps {
        let by_island = Gap(gap.0.map(|cell| cell.map(|cell| island_of[cell as usize] as u32)));
        for group in BTreeSet::from_iter(gap.ancestors().map(|cell| group_of[cell])) {
            let group = groups.entry(group).or_default();
            if group.weights.len() > 1 {
                group.gaps.push(by_island);
            }
        }
    }
    let mut part_of: Vec<usize> = (0..island_of.len()).collect();
    for group in groups.into_values().filter(|group| group.weights.len() > 1) {
        for part in group.split(rule) {
            part.iter().for_each(|&island| part_of[island] = part[0]);
        }
        yield_now().await;
    }
    cells_by_part(&islands.cells, island_of.into_iter().map(|island| part_of[island]).collect(), pattern)
}

fn cells_by_part(cells: &[Cell], parts: Vec<usize>, pattern: &IsolatedPattern) -> Vec<Vec<Cell>> {
    let mut sorted: Vec<(usize, Cell)> = parts.into_iter().zip(cells.iter().copied()).collect();
    sorted.sort_unstable();
    let whole = |part: &[(usize, Cell)]| unwrapped(part.iter().map(|&(_, cell)| cell).collect(), pattern.surface);
    sorted.chunk_by(|one, other| one.0 == other.0).map(whole).collect()
}

/// Islands that together can stand alone. It may be possible to split them further.
#[derive(Default)]
struct Group {
    /// The weight of each island, keyed by its id.
    weights: BTreeMap<usize, u64>,
    gaps: Vec<Gap>,
}

impl Group {
    fn split(mut self, rule: Rule) -> Vec<Vec<usize>> {
        let mut parts = Vec::new();
        if self.weights.len() > MOST_ISLANDS_SEARCHED {
            parts.extend(self.take_spare_islands(rule).into_iter().map(|island| vec![island]));
        }
        let islands: Vec<usize> = self.weights.keys().copied().collect();
        parts.extend(if islands.len() > MOST_ISLANDS_SEARCHED { vec![islands] } else { self.search(&islands, rule) });
        parts
    }

    /// Removes and returns each island that needs no other, and that the rest do not need.
    fn take_spare_islands(&mut self, rule: Rule) -> Vec<usize> {
        let mut gaps_of: BTreeMap<usize, Vec<Gap>> = BTreeMap::new();
        for &gap in &self.gaps {
            gap.ancestors().for_each(|island| gaps_of.entry(island).or_default().push(gap));
        }
        let mut spare = Vec::new();
        for (island, gaps) in gaps_of {
            let is_rest = |other| other != island && self.weights.contains_key(&other);
            let is_needed = |it: &Gap| it.gives_birth(rule, |other| other == island) || it.gives_birth(rule, is_rest);
            if !gaps.iter().any(is_needed) && self.weights.remove(&island).is_some() {
                spare.push(island);
            }
        }
        spare
    }

    /// Finds the split with the most parts, and then the most even weights. A set is a bit mask over `islands`.
    fn search(&self, islands: &[usize], rule: Rule) -> Vec<Vec<usize>> {
        let members = |set: usize| islands.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1);
        let stands_alone = |set: usize| {
            let is_there = |island| islands.binary_search(&island).is_ok_and(|bit| set >> bit & 1 == 1);
            !self.gaps.iter().any(|gap| gap.gives_birth(rule, is_there))
        };
        let weight = |set: usize| members(set).map(|(_, island)| i128::from(self.weights[island])).sum::<i128>();
        let all = (1 << islands.len()) - 1;
        let evenness: Vec<Option<i128>> = (0..=all).map(|set| stands_alone(set).then(|| -weight(set).pow(2))).collect();

        // `best[set]` describes the best split of that set: its number of parts, their evenness, and one of the parts.
        let mut best: Vec<Option<(u32, i128, usize)>> = vec![Some((0, 0, 0))];
        for set in 1..=all {
            let subsets = std::iter::successors(Some(set), |part| Some((part - 1) & set).filter(|&part| part > 0));
            let with_part = |part: usize| {
                let ((count, rest, _), own) = best[set ^ part].zip(evenness[part])?;
                Some((count + 1, rest + own, part))
            };
            best.push(subsets.filter_map(with_part).max());
        }
        let (mut parts, mut left) = (Vec::new(), all);
        while left > 0 {
            let part = best[left].map_or(left, |(_, _, part)| part);
            parts.push(members(part).map(|(_, &island)| island).collect());
            left ^= part;
        }
        parts
    }
}
