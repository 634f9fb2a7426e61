//! What kind each cell is, and the heat and colour that cells have left on the ground. None of it affects the match.

use bevy::prelude::*;

use crate::{
    duel::{Flight, PerSide, Side},
    game::scenes::duel::matches::Shown,
    life::{Area, Cell, Grid},
};

/// The ground is measured in square patches of about this many cells a side.
const PATCH: u32 = 2;
/// After a longer jump than this many generations, the rest are skipped.
const MOST_GENERATIONS: u32 = 6;

/// A number for each patch, which cells add to, and which spreads and fades with each generation.
pub struct Field {
    values: Vec<f32>,
    width: usize,
    /// The share that is left after a generation, and the share that goes to each neighbour.
    kept: f32,
    spread: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    /// Part of a whole ship.
    Ship,
    /// Part of an explosion, or a loose glider.
    Burning,
    /// Still or only blinking, so that a tide would take it.
    Ash,
    /// Part of a standing core, a working machine or the terrain.
    Fixture,
}

#[derive(Component)]
pub struct Traces {
    pub board: Area,
    /// The number of patches each way.
    pub size: UVec2,
    generation: u32,
    pub flights: Vec<Flight>,
    pub cells: Vec<(Cell, Option<Side>, CellKind)>,
    pub heat: PerSide<Field>,
    /// Ships' wakes, which are brief, and the stain of all that has moved, which lasts. The left side's count below 0.
    pub wakes: Field,
    pub stain: Field,
}

/// Returns the way that a side's colour counts in a field.
pub fn sign_of(side: Side) -> f32 {
    if side == Side::Left { -1.0 } else { 1.0 }
}

impl Field {
    fn new(size: UVec2, kept: f32, spread: f32) -> Self {
        Self { values: vec![0.0; size.element_product() as usize], width: size.x as usize, kept, spread }
    }

    pub fn at(&self, patch: usize) -> f32 {
        self.values[patch]
    }

    fn age(&mut self) {
        let (before, width) = (self.values.clone(), self.width);
        for (index, value) in self.values.iter_mut().enumerate() {
            let (x, own) = (index % width, before[index]);
            let beside = |is_inside: bool, other: usize| if is_inside { before[other] } else { own };
            let around = beside(x > 0, index.wrapping_sub(1))
                + beside(x + 1 < width, index + 1)
                + beside(index >= width, index.wrapping_sub(width))
                + beside(index + width < before.len(), index + width);
            let aged = (self.kept * (own + self.spread * (around - 4.0 * own))).clamp(-1.0, 1.0);
            // Numbers that are almost 0 are slow to work with.
            *value = if aged.abs() < 1e-4 { 0.0 } else { aged };
        }
    }
}

impl Traces {
    pub fn new(board: Area) -> Self {
        let size = UVec2::new(board.width as u32, board.height as u32) / PATCH;
        let heat = PerSide::from_fn(|_| Field::new(size, 0.92, 0.12));
        let (wakes, stain) = (Field::new(size, 0.88, 0.03), Field::new(size, 0.994, 0.04));
        Self { board, size, generation: 0, flights: Vec::new(), cells: Vec::new(), heat, wakes, stain }
    }

    /// Returns the patch that a board position is in, or else the nearest.
    pub fn patch_at(&self, point: Vec2) -> usize {
        let share = point / Vec2::new(self.board.width as f32, self.board.height as f32);
        let patch = (share * self.size.as_vec2()).as_uvec2().min(self.size - 1);
        (patch.y * self.size.x + patch.x) as usize
    }

    /// Gives the board position of the middle of each patch, in reading order.
    pub fn patches(&self) -> impl Iterator<Item = Vec2> {
        let side = Vec2::new(self.board.width as f32, self.board.height as f32) / self.size.as_vec2();
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| (UVec2::new(x, y).as_vec2() + 0.5) * side))
    }

    pub fn heat_at(&self, point: Vec2) -> f32 {
        let patch = self.patch_at(point);
        (self.heat.left.at(patch) + self.heat.right.at(patch)).min(1.0)
    }

    fn age(&mut self) {
        for &(cell, owner, kind) in &self.cells {
            let Some(side) = owner else { continue };
            let (patch, sign) = (self.patch_at(middle_of(Area::around(cell, 0))), sign_of(side));
            match kind {
                CellKind::Ship => self.wakes.values[patch] += 0.13 * sign,
                CellKind::Burning => self.heat[side].values[patch] += 0.075,
                CellKind::Ash | CellKind::Fixture => continue,
            }
            self.stain.values[patch] += 0.03 * sign;
        }
        [&mut self.heat.left, &mut self.heat.right, &mut self.wakes, &mut self.stain].into_iter().for_each(Field::age);
    }
}

/// Returns the board position of the middle of an area.
pub fn middle_of(area: Area) -> Vec2 {
    Vec2::new(area.x as f32 + area.width as f32 / 2.0, area.y as f32 + area.height as f32 / 2.0)
}

/// Going back in time wipes the ground clean.
pub fn follow_match(mut traces: Single<&mut Traces>, game: Shown) {
    let (position, now) = (game.position(), game.generation());
    if now < traces.generation {
        **traces = Traces::new(traces.board);
    }
    let (flights, ash): (Vec<_>, Grid) = (position.flights().collect(), position.ash());
    let cores: Vec<_> = Side::BOTH.into_iter().flat_map(|side| position.standing_cores(side)).collect();
    let machines: Vec<_> = position.working_machines().map(|machine| machine.area.grown(2)).collect();
    let kind_of = |cell, owner: Option<Side>| match () {
        _ if flights.iter().any(|flight| flight.body.grown(1).contains(cell)) => CellKind::Ship,
        _ if ash.get(cell) => CellKind::Ash,
        _ if owner.is_none() || cores.iter().chain(&machines).any(|area| area.contains(cell)) => CellKind::Fixture,
        _ => CellKind::Burning,
    };
    let owned = position.board().cells_in(traces.board).map(|cell| (cell, game.shown().owner(cell)));
    traces.cells = owned.map(|(cell, owner)| (cell, owner, kind_of(cell, owner))).collect();
    traces.flights = flights;
    let elapsed = now - std::mem::replace(&mut traces.generation, now);
    (0..elapsed.min(MOST_GENERATIONS)).for_each(|_| traces.age());
}
