//! Sorts cells by nearness alone.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    life::{Area, Board, Cell, Shape},
    pause::pause,
};

/// Cells further apart than this have no neighbour in common.
const REACH: i64 = 2;
const CELLS_BETWEEN_PAUSES: usize = 4096;

/// The groups of cells that can affect each other now. One that crosses a torus's edge is given whole, past that edge.
pub async fn clusters(shape: &Shape, board: &Board) -> Vec<Vec<Cell>> {
    let mut left = FxHashSet::with_capacity_and_hasher(shape.population() as usize, Default::default());
    for cell in shape.cells() {
        left.insert(cell);
        if left.len().is_multiple_of(CELLS_BETWEEN_PAUSES) {
            pause().await;
        }
    }
    let (mut clusters, mut visits) = (Vec::new(), 0_usize);
    for first in shape.cells() {
        let (mut cluster, mut done) = (Vec::from_iter(left.take(&first)), 0);
        while let Some(&cell) = cluster.get(done) {
            cluster.extend(Area::around(cell, REACH).cells().filter(|&near| left.remove(&board.wrapped(near))));
            (done, visits) = (done + 1, visits + 1);
            if visits.is_multiple_of(CELLS_BETWEEN_PAUSES) {
                pause().await;
            }
        }
        clusters.extend((done > 0).then_some(cluster));
    }
    clusters
}

/// Groups of clusters, by index. Each starts from one that `leads`, and takes in those within about `gap` cells of
/// any that leads.
pub fn neighbourhoods(clusters: &[&[Cell]], leads: impl Fn(usize) -> bool, gap: i64) -> Vec<Vec<usize>> {
    let squares_of = |index: usize| {
        clusters[index]
            .iter()
            .map(|cell| Cell::new(cell.x.div_euclid(gap), cell.y.div_euclid(gap)))
            .collect::<FxHashSet<_>>()
    };
    let mut by_square: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
    for index in 0..clusters.len() {
        squares_of(index).into_iter().for_each(|square| by_square.entry(square).or_default().push(index));
    }
    let (mut is_taken, mut groups) = (vec![false; clusters.len()], Vec::new());
    for first in (0..clusters.len()).filter(|&index| leads(index)) {
        let (mut group, mut done) = (Vec::new(), 0);
        let mut take = |group: &mut Vec<usize>, index: usize| {
            group.extend((!std::mem::replace(&mut is_taken[index], true)).then_some(index))
        };
        take(&mut group, first);
        while let Some(&index) = group.get(done) {
            let near = squares_of(index)
                .into_iter()
                .filter(|_| leads(index))
                .flat_map(|square| Area::around(square, 1).cells());
            near.filter_map(|square| by_square.remove(&square)).flatten().for_each(|other| take(&mut group, other));
            done += 1;
        }
        groups.extend((done > 0).then_some(group));
    }
    groups
}

/// The board's cells. On a torus they are moved so that the widest gaps lie along its edges.
pub fn in_one_piece(board: &Board) -> Option<Shape> {
    let shape = board.shape_in(Area::EVERYWHERE).ok()?;
    let Some(torus) = board.surface().torus() else {
        return Some(shape);
    };
    let after_widest_gap = |along: fn(Cell) -> i64, side: i64| {
        let used: BTreeSet<i64> = shape.cells().map(along).collect();
        let before = used.last().map(|last| last - side).into_iter().chain(used.iter().copied());
        used.iter().zip(before).max_by_key(|&(here, before)| here - before).map(|(&here, _)| here)
    };
    let first =
        Cell::new(after_widest_gap(|cell| cell.x, torus.width)?, after_widest_gap(|cell| cell.y, torus.height)?);
    Some(shape.cells().map(|cell| board.wrapped(cell - first + torus.corner())).collect())
}
