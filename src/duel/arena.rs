//! Arenas as data: where things stand, and the rules. The built-in ones are in `assets/arenas`.

use std::sync::LazyLock;

use rand::{RngExt, seq::IndexedRandom};
use serde::Deserialize;

use super::{Field, Rules, Side, chance::Purpose};
use crate::{
    life::{Area, Cell},
    pattern::library,
    random,
};

pub const CORE_SIZE: i64 = 4;
const REEF_PATTERNS: [&str; 5] = ["Block", "Beehive", "Loaf", "Boat", "Tub"];

static BUILT_IN: LazyLock<[Arena; 5]> = LazyLock::new(|| {
    [
        include_str!("../../assets/arenas/standard.json"),
        include_str!("../../assets/arenas/arsenal.json"),
        include_str!("../../assets/arenas/trident.json"),
        include_str!("../../assets/arenas/reef.json"),
        include_str!("../../assets/arenas/original.json"),
    ]
    .map(|json| serde_json::from_str(json).expect("the built-in arenas are tested"))
});

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Arena {
    #[serde(rename = "arena")]
    pub layout: Layout,
    pub field: Field,
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Layout {
    pub name: String,
    pub about: String,
    /// The top row of each of a side's cores.
    pub core_rows: Vec<i64>,
    pub cores_to_lose: u32,
    /// Depths, innermost first.
    pub danger_lines: Vec<i64>,
    /// The fewest and the most mirrored pairs of neutral still lifes.
    pub reef_pairs: [u32; 2],
    /// The neutral cells of one match, once its seed has placed them.
    #[serde(default)]
    pub neutral_cells: Vec<Cell>,
}

impl Arena {
    pub fn all() -> &'static [Arena] {
        &*BUILT_IN
    }

    pub fn standard() -> &'static Arena {
        &BUILT_IN[0]
    }

    pub fn arsenal() -> &'static Arena {
        &BUILT_IN[1]
    }

    pub fn named(name: &str) -> Option<&'static Arena> {
        Self::all().iter().find(|arena| arena.name() == name)
    }

    pub fn name(&self) -> &str {
        &self.layout.name
    }

    /// The arena as one match has it. If it has reefs, they are placed afresh.
    pub fn dealt(&self, seed: u64) -> Arena {
        let mut arena = self.clone();
        if self.layout.reef_pairs != [0, 0] {
            arena.layout.neutral_cells = self.reefs(seed);
        }
        arena
    }

    fn reefs(&self, seed: u64) -> Vec<Cell> {
        let mut rng = Purpose::Reefs.stream(seed, Side::Left, 0);
        let ([fewest, most], [nearest, farthest]) = (self.layout.reef_pairs, self.field.reef_depths);
        let pairs = rng.random_range(fewest..=most) as usize;
        let (mut taken, mut cells) = (Vec::<Area>::new(), Vec::new());
        while taken.len() < pairs {
            let shape = &library::named(REEF_PATTERNS.choose(&mut rng).unwrap_or(&REEF_PATTERNS[0])).shape;
            let centre = Cell::new(
                random::coordinate(&mut rng, nearest + 2..=farthest - 1),
                random::coordinate(&mut rng, self.field.firing_rows()),
            );
            let room = Area::around(centre, 3);
            if taken.iter().all(|other| !other.overlaps(room)) {
                taken.push(room);
                let mirrored = |cell: Cell| Side::BOTH.map(|side| Cell::new(side.column(cell.x), cell.y));
                cells.extend(shape.centred_on(centre).cells().flat_map(mirrored));
            }
        }
        cells
    }

    pub fn core_boxes(&self, side: Side) -> impl Iterator<Item = Area> {
        let depths = self.field.core_depth..=self.field.core_depth + CORE_SIZE - 1;
        self.layout.core_rows.iter().map(move |&top| side.area(depths.clone(), top..=top + CORE_SIZE - 1))
    }

    pub fn danger_lines(&self, side: Side) -> impl Iterator<Item = Area> {
        self.layout.danger_lines.iter().map(move |&depth| side.band(depth..=depth))
    }
}

/// A core's rows in a generation, as bits from its left column. The inner corners are off in odd generations.
pub fn beacon_rows(side: Side, generation: u32) -> [u64; 4] {
    match (side, generation % 2) {
        (Side::Left, 0) => [0b0011, 0b0011, 0b1100, 0b1100],
        (Side::Left, _) => [0b0011, 0b0001, 0b1000, 0b1100],
        (Side::Right, 0) => [0b1100, 0b1100, 0b0011, 0b0011],
        (Side::Right, _) => [0b1100, 0b1000, 0b0001, 0b0011],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::Duel;

    #[test]
    fn every_arena_is_valid_and_stands_still_when_nobody_moves() {
        for (arena, seed) in Arena::all().iter().flat_map(|arena| (0..30).map(move |seed| (arena, seed))) {
            let dealt = arena.dealt(seed);
            assert_eq!(dealt.check(), Ok(()));
            assert_eq!(dealt.dealt(seed + 1), arena.dealt(seed + 1));
            let depths = dealt.layout.neutral_cells.iter().map(|cell| cell.x.min(Side::Right.column(cell.x)));
            assert!(depths.clone().all(|depth| (56..=77).contains(&depth)));
            assert_eq!(depths.count() > 0, arena.name() == "reef");

            let mut duel = Duel::new(dealt, seed);
            let start = duel.position().board().clone();
            (0..10).for_each(|_| assert_eq!(duel.play(Default::default()), Ok(vec![])));
            assert_eq!((duel.position().board(), duel.position().verdict()), (&start, None));
        }
    }
}
