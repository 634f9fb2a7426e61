//! Finds the objects on a board.
//!
//! An object repeats, and nothing else affects it for at least one period. So the board is cut into regions that cannot
//! affect each other for a long time, and each is run alone. One that repeats is split into its objects. The others are
//! cut again, for a shorter time. The longest time comes first, so that a part of an oscillator, which may repeat alone
//! in some phase, is never taken for an object.

use std::sync::Arc;

use futures_lite::future::yield_now;
use rustc_hash::FxHashMap;

use super::{
    Label,
    cell_set::CellSet,
    footprint::{Footprint, footprints},
    isolated::IsolatedPattern,
    separate,
};
use crate::life::{Area, Behaviour, Board, Budget, Cell, PlaneFull, Rule, Shape, Surface, Universe, Word, repetition};

/// The most generations for which a region that does not repeat is followed cell by cell, to find parts that do.
const LONGEST_FOLLOWED: u64 = 64;
/// The most cells times generations that are spent on following all such regions together.
const FOLLOWING_BUDGET: u64 = 400_000;
/// A repeating region whose cells times period exceed this is counted as one object, and is not split.
const MOST_WORK_TO_SEPARATE: u64 = 10_000_000;
/// A board that is too scattered to step is cut along squares of this side, where two in a row are empty.
const SQUARE: i64 = 32;
/// A finder that goes from board to board forgets what it knows once it has seen this many regions.
const MOST_REGIONS_KEPT: usize = 50_000;

/// One object. Its bounds are on the board, except in a [`Repeating`], where they are from the pattern's origin.
#[derive(Clone)]
pub struct Object {
    pub kind: Arc<ObjectKind>,
    pub bounds: Area,
}

pub struct ObjectKind {
    pub label: Label,
    pub behaviour: Behaviour,
    pub shape: Shape,
}

/// The period and the objects of an isolated pattern that repeats.
pub struct Repeating {
    pub period: u64,
    /// How far it moves in a period.
    pub travel: Cell,
    pub objects: Vec<Object>,
}

pub struct ObjectFinder {
    pub objects: Vec<Object>,
    /// The cells that are part of no object, by region.
    pub changing: Vec<Vec<Cell>>,
    rule: Rule,
    surface: Surface,
    /// The result for each region, with the longest period tried. Ash is mostly the same few things, so each runs once.
    regions: FxHashMap<IsolatedPattern, (u64, Option<Arc<Repeating>>)>,
    kinds: FxHashMap<IsolatedPattern, Arc<ObjectKind>>,
    following: Budget,
}

impl ObjectFinder {
    pub fn new(rule: Rule, surface: Surface) -> Self {
        Self {
            objects: Vec::new(),
            changing: Vec::new(),
            rule,
            surface,
            regions: FxHashMap::default(),
            kinds: FxHashMap::default(),
            following: Budget::new(FOLLOWING_BUDGET),
        }
    }

    pub fn make_room(&mut self) {
        if self.regions.len() > MOST_REGIONS_KEPT {
            *self = Self::new(self.rule, self.surface);
        }
    }

    pub async fn of(universe: &Universe, rule: Rule) -> Result<Self, PlaneFull> {
        let surface = universe.board.surface();
        let mut finder = Self::new(rule, surface);
        finder.changing.push(universe.board.shape_in(Area::EVERYWHERE)?.cells().collect());
        let footprints = match footprints(universe.clone()).await {
            Err(PlaneFull::Memory) => {
                finder.count_lone_objects().await;
                let rest = finder.changing.iter().flatten().copied().collect();
                footprints(Universe::new(Board::with_shape(surface, &rest)?, rule)).await?
            }
            footprints => footprints?,
        };
        for footprint in footprints.into_iter().rev() {
            finder.count_regions(footprint).await;
        }
        Ok(finder)
    }

    /// Groups the uncounted cells into regions by the clusters of a footprint, and counts the objects in each.
    async fn count_regions(&mut self, Footprint { generations, cells: mut footprint }: Footprint) {
        let surface = self.surface;
        let firsts: Vec<Cell> = self.changing.drain(..).flatten().map(|cell| surface.wrapped(cell)).collect();
        let uncounted: CellSet = firsts.iter().copied().collect();
        for first in firsts {
            let mut region: Vec<Cell> =
                footprint.take_cluster(first, surface).await.into_iter().flat_map(Word::cells).collect();
            let reach = Area::round(region.iter().copied());
            region.retain(|&cell| uncounted.contains(surface.wrapped(cell)));
            if !region.is_empty() && !self.count(&region, reach, generations).await {
                self.count_parts(region, reach, generations).await;
            }
        }
    }

    async fn count_parts(&mut self, region: Vec<Cell>, reach: Area, generations: u64) {
        if generations > LONGEST_FOLLOWED || self.following.afford(generations * region.len() as u64).is_none() {
            return self.changing.push(region);
        }
        let (pattern, origin) = IsolatedPattern::of(&region, reach, self.surface);
        for part in separate::independent_parts(&pattern, self.rule, generations).await {
            let part: Vec<Cell> = part.into_iter().map(|cell| cell + origin).collect();
            if !self.count(&part, reachable_area(&part, generations), generations).await {
                self.changing.push(part);
            }
        }
    }

    /// Counts what repeats and is far from everything else, without stepping the whole board.
    async fn count_lone_objects(&mut self) {
        let square_of = |cell: &Cell| Cell::new(cell.x.div_euclid(SQUARE), cell.y.div_euclid(SQUARE));
        let cells: Vec<Cell> = self.changing.drain(..).flatten().collect();
        let mut by_square: FxHashMap<Cell, Vec<Cell>> = FxHashMap::default();
        cells.iter().for_each(|cell| by_square.entry(square_of(cell)).or_default().push(*cell));
        let mut squares: CellSet = by_square.keys().copied().collect();
        for first in cells.iter().map(square_of) {
            let cluster = squares.take_cluster(first, Surface::Plane).await;
            let patch: Vec<Cell> = cluster
                .into_iter()
                .flat_map(Word::cells)
                .filter_map(|square| by_square.remove(&square))
                .flatten()
                .collect();
            if !patch.is_empty() && !self.count(&patch, Area::EVERYWHERE, SQUARE as u64 - 1).await {
                self.changing.push(patch);
            }
        }
    }

    /// Counts the objects in cells that nothing else affects for `generations`. Returns whether the cells repeat.
    async fn count(&mut self, cells: &[Cell], reach: Area, generations: u64) -> bool {
        let (pattern, origin) = IsolatedPattern::of(cells, reach, self.surface);
        let Some(repeating) = self.repeating(pattern, generations).await else { return false };
        for Object { kind, bounds } in &repeating.objects {
            let Cell { x, y } = self.surface.wrapped(bounds.centre() + origin) - bounds.centre();
            self.objects.push(Object { kind: kind.clone(), bounds: bounds.shifted(x, y) });
        }
        true
    }

    /// Finds how a pattern repeats, if it does in at most `generations`.
    pub async fn repeating(&mut self, pattern: IsolatedPattern, generations: u64) -> Option<Arc<Repeating>> {
        yield_now().await;
        let repeating = match self.regions.get(&pattern) {
            Some((tried, known)) if known.is_some() || *tried >= generations => known.clone(),
            _ => {
                let found = self.examine(&pattern, generations).await.map(Arc::new);
                self.regions.insert(pattern, (generations, found.clone()));
                found
            }
        };
        repeating.filter(|repeating| repeating.period <= generations)
    }

    async fn examine(&mut self, pattern: &IsolatedPattern, max_period: u64) -> Option<Repeating> {
        let (period, travel) = self.behaviour(pattern, max_period).await.cycle()?;
        let parts = if period * pattern.shape.population() <= MOST_WORK_TO_SEPARATE {
            separate::objects(pattern, self.rule, period, travel).await
        } else {
            vec![pattern.shape.cells().collect()]
        };
        let mut objects = Vec::new();
        for part in parts {
            let (alone, _) = IsolatedPattern::of(&part, reachable_area(&part, period), pattern.surface);
            if !self.kinds.contains_key(&alone) {
                let (behaviour, shape) = (self.behaviour(&alone, period).await, part.iter().copied().collect());
                let label = Label::of(&shape, alone.surface, self.rule, Some(behaviour));
                self.kinds.insert(alone.clone(), Arc::new(ObjectKind { label, behaviour, shape }));
            }
            objects.push(Object { kind: self.kinds[&alone].clone(), bounds: Area::round(part) });
            yield_now().await;
        }
        Some(Repeating { period, travel, objects })
    }

    async fn behaviour(&self, IsolatedPattern { surface, shape }: &IsolatedPattern, max_period: u64) -> Behaviour {
        repetition(shape, *surface, self.rule, max_period, &mut Budget::new(u64::MAX)).await
    }
}

/// Returns the area that the cells could reach, given that nothing travels faster than a cell a generation.
fn reachable_area(cells: &[Cell], generations: u64) -> Area {
    Area::round(cells.iter().copied()).grown(generations as i64)
}
