//! Finds the objects that clusters of cells make up.
//!
//! Each cluster of cells is run alone. One that does not repeat may be a piece of something larger, as a shuttle's bee
//! is, and is tried again with its neighbours. Whatever repeats is then split as finely as it can be.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Label, clusters, separate};
use crate::{
    life::{Area, Behaviour, Budget, Cell, Rule, Shape, repetition},
    pause::pause,
};

/// A cluster is run for the shorter period, and with its neighbours for the longer while the budget lasts.
const SHORT_PERIOD: u64 = 64;
const LONG_PERIOD: u64 = 1024;
const GAPS: [i64; 3] = [4, 8, 16];
/// In words stepped: about a second.
const NEIGHBOURHOODS_BUDGET: u64 = 1_000_000_000;
const MOST_CELLS_IN_A_NEIGHBOURHOOD: usize = 5000;
/// In cells times generations. More is counted as one object.
const MOST_WORK_TO_SEPARATE: u64 = 50_000;

/// Cells that have been run alone.
pub struct Group {
    pub cells: Vec<Cell>,
    pub corner: Cell,
    /// Placed from the corner. There are none if the cells do not repeat.
    pub objects: Arc<[Object]>,
}

pub struct Object {
    pub label: Label,
    pub behaviour: Behaviour,
    pub shape: Shape,
    pub bounds: Area,
}

pub async fn groups(clusters: Vec<Vec<Cell>>, rule: Rule) -> Vec<Group> {
    let (mut survey, mut groups) = (Survey { rule, known: FxHashMap::default() }, Vec::new());
    for cells in clusters {
        groups.push(survey.examine(cells, SHORT_PERIOD, &mut Budget::new(u64::MAX)).await);
        pause().await;
    }
    let mut budget = Budget::new(NEIGHBOURHOODS_BUDGET);
    for gap in GAPS {
        if groups.iter().any(|group| group.objects.is_empty()) {
            groups = survey.try_neighbourhoods(groups, gap, &mut budget).await;
        }
    }
    groups
}

struct Survey {
    rule: Rule,
    /// Ash is mostly the same few things, so each is run once for each longest period.
    known: FxHashMap<(Vec<Cell>, u64), Arc<[Object]>>,
}

impl Survey {
    async fn examine(&mut self, cells: Vec<Cell>, max_period: u64, budget: &mut Budget) -> Group {
        let corner = Area::round(cells.iter().copied()).corner();
        let mut key = (Vec::from_iter(cells.iter().map(|&cell| cell - corner)), max_period);
        key.0.sort_unstable_by_key(|cell| (cell.y, cell.x));
        if let Some(objects) = self.known.get(&key) {
            return Group { cells, corner, objects: objects.clone() };
        }
        let objects: Arc<[Object]> = self.objects_in(&key.0, max_period, budget).await.into();
        self.known.insert(key, objects.clone());
        Group { cells, corner, objects }
    }

    async fn objects_in(&self, cells: &[Cell], max_period: u64, budget: &mut Budget) -> Vec<Object> {
        let shape = Shape::from_iter(cells.iter().copied());
        let behaviour = repetition(&shape, self.rule, max_period, budget).await;
        let Some((period, travel)) = behaviour.cycle() else { return Vec::new() };
        if period * cells.len() as u64 > MOST_WORK_TO_SEPARATE {
            return vec![self.object(shape, behaviour)];
        }
        let mut objects = Vec::new();
        for part in separate::separate(cells, self.rule, period, travel) {
            let shape = Shape::from_iter(part);
            let behaviour = repetition(&shape, self.rule, period, &mut Budget::new(u64::MAX)).await;
            objects.push(self.object(shape, behaviour));
        }
        objects
    }

    fn object(&self, shape: Shape, behaviour: Behaviour) -> Object {
        let (label, bounds) = (Label::of(&shape, self.rule, Some(behaviour)), shape.bounds().unwrap_or_default());
        Object { label, behaviour, shape, bounds }
    }

    /// Makes one group of each that does not repeat and its neighbours, wherever they repeat together.
    async fn try_neighbourhoods(&mut self, groups: Vec<Group>, gap: i64, budget: &mut Budget) -> Vec<Group> {
        let clusters: Vec<&[Cell]> = groups.iter().map(|group| &group.cells[..]).collect();
        let (mut is_merged, mut merged) = (vec![false; groups.len()], Vec::new());
        let is_changing = |index: usize| groups[index].objects.is_empty();
        let is_passing = |&index: &usize| groups[index].objects.iter().any(|object| object.behaviour.is_spaceship());
        for everything in clusters::neighbourhoods(&clusters, is_changing, gap) {
            // A glider may only be flying past, or may be part of the machine.
            let staying = everything.iter().copied().filter(|index| !is_passing(index)).collect();
            for members in [staying, everything] {
                let cells: Vec<Cell> = members.iter().flat_map(|&index| clusters[index]).copied().collect();
                if cells.len() <= MOST_CELLS_IN_A_NEIGHBOURHOOD
                    && let group = self.examine(cells, LONG_PERIOD, budget).await
                    && !group.objects.is_empty()
                {
                    members.into_iter().for_each(|index| is_merged[index] = true);
                    merged.push(group);
                    break;
                }
            }
        }
        groups
            .into_iter()
            .zip(is_merged)
            .filter_map(|(group, is_merged)| (!is_merged).then_some(group))
            .chain(merged)
            .collect()
    }
}
