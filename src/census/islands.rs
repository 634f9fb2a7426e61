//! Follows each cell's descendants, to find out which of a pattern's cells touch, and where the others come close.

use futures_lite::future::yield_now;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{cell_set::CELLS_BETWEEN_YIELDS, isolated::IsolatedPattern};
use crate::life::{Cell, Ring, Rule, Surface};

/// An island is a set of starting cells whose descendants touch or give birth together. Its id is one cell's index.
pub struct Islands {
    pub cells: Vec<Cell>,
    /// A union-find forest: following the links from any cell's index leads to the id of its island.
    links: Vec<usize>,
    /// For each starting cell, the number of its live descendants, summed over the generations.
    pub weights: Vec<u64>,
    /// The dead cells that stayed dead between two islands or more.
    pub gaps: FxHashSet<Gap>,
    /// The live cells of the current generation, each with the index of a starting cell that it descends from.
    alive: FxHashMap<Cell, usize>,
}

/// A dead cell between islands. It holds an ancestor of each live neighbour, in the order of [`Ring::OFFSETS`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gap(pub [Option<u32>; 8]);

#[derive(Clone, Copy)]
struct Neighbourhood {
    ring: u8,
    /// The ancestor of the first live cell that was found in the neighbourhood.
    ancestor: u32,
    is_mixed: bool,
}

impl Gap {
    pub fn ancestors(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().flatten().map(|ancestor| ancestor as usize)
    }

    /// Whether the cell would be born if only some of its neighbours were there.
    pub fn gives_birth(self, rule: Rule, is_there: impl Fn(usize) -> bool) -> bool {
        let bit = |ancestor: &Option<u32>| u8::from(ancestor.is_some_and(|ancestor| is_there(ancestor as usize)));
        rule.lives_next(false, Ring(self.0.iter().rev().fold(0, |ring, ancestor| ring << 1 | bit(ancestor))))
    }
}

impl Islands {
    pub async fn over(generations: u64, IsolatedPattern { surface, shape }: &IsolatedPattern, rule: Rule) -> Self {
        let cells: Vec<Cell> = shape.cells().collect();
        let mut islands = Self {
            links: (0..cells.len()).collect(),
            weights: vec![0; cells.len()],
            gaps: FxHashSet::default(),
            alive: cells.iter().copied().zip(0..).collect(),
            cells,
        };
        for _ in 0..generations {
            islands.step(*surface, rule).await;
        }
        islands
    }

    /// Joins each starting cell with the cell now in its place, once the pattern has repeated and moved by `travel`.
    pub fn close_cycle(&mut self, travel: Cell, surface: Surface) {
        for index in 0..self.cells.len() {
            let successor = self.alive.get(&surface.wrapped(self.cells[index] + travel));
            self.join(index, successor.copied().unwrap_or(index));
        }
    }

    /// Returns the island of each starting cell.
    pub fn indices(&mut self) -> Vec<usize> {
        (0..self.cells.len()).map(|index| self.island_of(index)).collect()
    }

    /// Joins the islands round each gap in which one of them alone would give birth, until no such gap is left.
    pub fn join_dependent(&mut self, rule: Rule) {
        let mut open: Vec<Gap> = self.gaps.iter().copied().collect();
        loop {
            let before = open.len();
            open.retain(|&gap| {
                let gap = self.by_island(gap);
                let holds = gap.ancestors().all(|island| !gap.gives_birth(rule, |other| other == island));
                if !holds {
                    self.join_all(gap);
                }
                holds
            });
            if open.len() == before {
                return;
            }
        }
    }

    async fn step(&mut self, surface: Surface, rule: Rule) {
        let alive = std::mem::take(&mut self.alive);
        let mut near = FxHashMap::with_capacity_and_hasher(2 * alive.len(), Default::default());
        for ((&cell, &ancestor), done) in alive.iter().zip(1_usize..) {
            self.weights[ancestor] += 1;
            let first = Neighbourhood { ring: 0, ancestor: ancestor as u32, is_mixed: false };
            let ways = Ring::OFFSETS.into_iter().zip(0..).map(|(way, bit)| (Cell::from(way), 1 << bit));
            for (way, bit) in ways.chain([(Cell::default(), 0)]) {
                let around: &mut Neighbourhood = near.entry(surface.wrapped(cell - way)).or_insert(first);
                around.ring |= bit;
                around.is_mixed |= around.ancestor != first.ancestor;
            }
            if done.is_multiple_of(CELLS_BETWEEN_YIELDS) {
                yield_now().await;
            }
        }
        let extent = surface.extent();
        for ((cell, around), done) in near.into_iter().filter(|&(cell, _)| extent.contains(cell)).zip(1_usize..) {
            let was_alive = alive.contains_key(&cell);
            let lives = rule.lives_next(was_alive, Ring(around.ring));
            if around.is_mixed {
                let ancestor = |way: [i64; 2]| alive.get(&surface.wrapped(cell + way.into())).map(|&it| it as u32);
                let gap = self.by_island(Gap(Ring::OFFSETS.map(ancestor)));
                if was_alive || lives {
                    let own = alive.get(&cell).copied().unwrap_or(around.ancestor as usize);
                    gap.ancestors().for_each(|other| self.join(own, other));
                } else if gap.ancestors().min() != gap.ancestors().max() {
                    self.gaps.insert(gap);
                }
            }
            if lives {
                let island = self.island_of(around.ancestor as usize);
                self.alive.insert(cell, island);
            }
            if done.is_multiple_of(CELLS_BETWEEN_YIELDS) {
                yield_now().await;
            }
        }
        yield_now().await;
    }

    fn by_island(&mut self, gap: Gap) -> Gap {
        Gap(gap.0.map(|ancestor| ancestor.map(|ancestor| self.island_of(ancestor as usize) as u32)))
    }

    fn island_of(&mut self, mut index: usize) -> usize {
        while self.links[index] != index {
            self.links[index] = self.links[self.links[index]];
            index = self.links[index];
        }
        index
    }

    fn join_all(&mut self, gap: Gap) {
        gap.ancestors().zip(gap.ancestors().skip(1)).for_each(|(one, other)| self.join(one, other));
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.island_of(one), self.island_of(other));
        self.links[one] = other;
    }
}
