//! Arenas: a board, its terrain, and each side's base. There is one for each file in `assets/arenas`.

mod base;
mod fleets;
mod limits;
mod reefs;
mod spec;
mod terrain;
#[cfg(test)]
pub mod tests;

use std::{mem, ops::RangeInclusive, sync::LazyLock};

pub use base::Base;
use include_dir::include_dir;
pub use limits::{LARGEST_FLEET, LONGEST_MATCH, MOST_CARDS, MOST_SHIPS};
pub use spec::{ArenaSpec, BaseSpec, Currency, Ending, Reefs, Ships, StockRules, SupplyRules, Terrain};
use terrain::LaidTerrain;
pub use terrain::Machine;

use super::{PerSide, Side};
use crate::{
    assets,
    json::{self, require},
    life::{Area, Cell, Grid},
    pieces::{CATALOGUE, Piece},
};

static BUILT_IN: LazyLock<Result<Vec<Arena>, String>> = LazyLock::new(|| {
    CATALOGUE.as_ref()?;
    let folder = include_dir!("$CARGO_MANIFEST_DIR/assets/arenas");
    let mut arenas = assets::load(&folder, |text| Arena::from_json(text, &[]), Arena::name)?;
    arenas.sort_by_key(|arena| arena.order.unwrap_or(u32::MAX));
    Ok(arenas)
});

/// An [`ArenaSpec`] that has been checked and laid out.
#[derive(Clone, Debug)]
pub struct Arena {
    pub about: String,
    order: Option<u32>,
    /// Without `about` and `order`, which make no difference to a match.
    spec: ArenaSpec,
    bases: PerSide<Base>,
    terrain: LaidTerrain,
}

impl Arena {
    /// `ships` are those that the arena may name besides the catalogue's. An error names the field that is wrong.
    pub fn new(mut spec: ArenaSpec, ships: &[Piece]) -> Result<Self, String> {
        limits::check(&spec)?;
        let board = Area::new(0, 0, spec.size[0], spec.size[1]);
        let base = |side, spec| Base::new(side, spec, board, ships).map_err(|cause| format!("on the {side}, {cause}"));
        let mut right = spec.right.as_ref().unwrap_or(&spec.left).clone();
        if spec.staggered {
            let from_bottom = |&top: &i64| (board.height - base::CORE_SIZE).saturating_sub(top);
            right.core_rows = right.core_rows.iter().rev().map(from_bottom).collect();
        }
        let bases = PerSide { left: base(Side::Left, &spec.left)?, right: base(Side::Right, &right)? };
        let terrain = LaidTerrain::new(&spec.terrain, bases.left.blank_board())?;
        let arena = Self { about: mem::take(&mut spec.about), order: spec.order.take(), spec, bases, terrain };
        if let Some(reefs) = &arena.spec.reefs {
            require("reefs.cells", reefs.cells.iter().all(|&cell| board.contains(cell.into())), "on the board")?;
            reefs::check_room(&arena, reefs)?;
        }
        arena.check_fleets().map(|()| arena)
    }

    /// Reads a file of `assets/arenas`.
    pub fn from_json(text: &str, ships: &[Piece]) -> Result<Self, String> {
        let arena = Self::new(json::read(text).map_err(|error| error.to_string())?, ships)?;
        arena.check_playable().map(|()| arena)
    }

    /// Refuses an arena in which a side could never play. Only new arenas are held to this, since a replay has been
    /// played.
    pub fn check_playable(&self) -> Result<(), String> {
        limits::check_playable(self)
    }

    /// Makes a variant of an arena, such as the lesson's. It panics if the change breaks a limit.
    pub fn edited(&self, change: impl FnOnce(&mut ArenaSpec)) -> Self {
        let mut spec = self.spec.clone();
        change(&mut spec);
        Self::new(spec, &self.ships()).expect("the edited arena keeps to the limits")
    }

    /// Moves the danger lines of a side that has a fleet. With no depths, or no fleet, they stay where they are.
    pub fn with_lines(&self, side: Side, depths: &[i64]) -> Result<Self, String> {
        let base = &self.base(side).spec;
        if depths.is_empty() || depths == base.danger_lines || base.supplies.fleet_size().is_none() {
            return Ok(self.clone());
        }
        let mut spec = self.spec.clone();
        let right = spec.right.get_or_insert_with(|| self.spec.left.clone());
        if side == Side::Left { &mut spec.left } else { right }.danger_lines = depths.to_vec();
        Self::new(spec, &self.ships())
    }

    /// Says what is wrong if a piece or an arena in `assets` has been refused. There are then no arenas.
    pub fn load_error() -> Option<&'static String> {
        BUILT_IN.as_ref().err()
    }

    pub fn all() -> &'static [Arena] {
        BUILT_IN.as_deref().unwrap_or_default()
    }

    pub fn named(name: &str) -> Option<&'static Arena> {
        Self::all().iter().find(|arena| arena.name() == name)
    }

    pub fn standard() -> &'static Arena {
        Self::named("standard").expect("it is built in")
    }

    pub fn arsenal() -> &'static Arena {
        Self::named("arsenal").expect("it is built in")
    }

    pub fn fleet() -> &'static Arena {
        Self::named("fleet").expect("it is built in")
    }

    pub fn spec(&self) -> &ArenaSpec {
        &self.spec
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn board(&self) -> Area {
        self.terrain.cells.area()
    }

    pub fn base(&self, side: Side) -> &Base {
        &self.bases[side]
    }

    /// Lists each ship that either side can come by, once.
    pub fn ships(&self) -> Vec<Piece> {
        let (left, right) = (&self.bases.left, &self.bases.right);
        let only_right = right.offers.iter().filter(|offer| left.offer(offer.ship).is_none());
        left.offers.iter().chain(only_right).map(|offer| offer.ship).collect()
    }

    /// Returns the arena as one match has it, with its reefs placed and its fleets dealt afresh.
    pub fn dealt(&self, seed: u64) -> Arena {
        let mut arena = self.clone();
        if let Some(reefs) = &mut arena.spec.reefs {
            reefs.cells = reefs::place(self, reefs, seed);
        }
        arena.spec.fleets = self.deal_fleets(seed);
        arena
    }

    /// Whether it is one of the game's own arenas as a seed deals it, with any choice of fleets.
    pub fn is_built_in(&self, seed: u64) -> bool {
        Self::named(self.name()).is_some_and(|own| self.is_deal_of(own, seed))
    }

    /// Whether it is another arena as a seed deals it, with any choice of fleets.
    pub fn is_deal_of(&self, other: &Arena, seed: u64) -> bool {
        let mut other = other.clone();
        other.spec.fleets.clone_from(&self.spec.fleets);
        other.check_fleets().is_ok() && other.dealt(seed) == *self
    }

    pub fn machines(&self) -> &[Machine] {
        &self.terrain.machines
    }

    /// Puts back each pattern that regrows, if it is gone and its place is clear.
    pub(super) fn regrow_terrain(&self, board: &mut Grid) {
        self.terrain.regrow(board);
    }

    /// The cells of the terrain that the tide always spares.
    pub fn spared_cells(&self) -> &Grid {
        &self.terrain.spared
    }

    /// Returns a board with the terrain and the reefs.
    pub fn neutral_cells(&self) -> Grid {
        let mut board = self.terrain.cells.clone();
        self.spec.reefs.iter().flat_map(|reefs| &reefs.cells).for_each(|&cell| board.set(Cell::from(cell), true));
        board
    }

    /// What a side's ships cross on some rows, from the pad to just short of the enemy's cores.
    pub fn lane(&self, side: Side, rows: RangeInclusive<i64>) -> Area {
        let end = self.board().width - self.base(side.enemy()).spec.core_depth - base::CORE_SIZE - 3;
        self.base(side).area(self.base(side).spec.launch_depth..=end, rows)
    }
}

/// Two arenas are equal if the same matches can be played in them.
impl PartialEq for Arena {
    fn eq(&self, other: &Self) -> bool {
        self.spec == other.spec && self.ships() == other.ships()
    }
}

impl Eq for Arena {}
