//! Arenas as data: where things stand, and the timings. The built-in ones are in `assets/arenas`.

use std::sync::LazyLock;

use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{BOARD, Side, chance::Purpose};
use crate::{
    life::{Area, Cell},
    pattern::library,
};

const CORE_DEPTH: i32 = 8;
const CORE_SIZE: i32 = 4;
const REEF_DEPTHS: [i32; 2] = [56, 77];
const REEF_PATTERNS: [&str; 5] = ["Block", "Beehive", "Loaf", "Boat", "Tub"];
/// No timing in a replay may exceed this many generations.
const LONGEST_MATCH: u32 = 100_000;

static BUILT_IN: LazyLock<[Arena; 4]> = LazyLock::new(|| {
    [
        include_str!("../../assets/arenas/standard.json"),
        include_str!("../../assets/arenas/trident.json"),
        include_str!("../../assets/arenas/reef.json"),
        include_str!("../../assets/arenas/original.json"),
    ]
    .map(|json| serde_json::from_str(json).expect("the built-in arenas are tested"))
});

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arena {
    #[serde(rename = "arena")]
    pub layout: Layout,
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub name: String,
    pub about: String,
    /// The top row of each of a side's cores.
    pub core_rows: Vec<i32>,
    pub cores_to_lose: u32,
    /// Depths, innermost first.
    pub danger_lines: Vec<i32>,
    /// The fewest and the most mirrored pairs of neutral still lifes.
    reef_pairs: [u32; 2],
    /// The neutral cells of one match, once its seed has placed them.
    #[serde(default)]
    pub neutral_cells: Vec<Cell>,
}

/// Times are in generations, and a pair is the least and the most.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// `None` is an endless supply.
    pub block_stock: Option<u32>,
    pub block_gap: u32,
    pub regain_base: u32,
    /// Regaining a block takes one generation longer for each this many played.
    pub regain_slowing: u32,
    pub first_reload: [u32; 2],
    pub reload: [u32; 2],
    pub mixed_ships_from: u32,
    /// Light, middle and heavy.
    pub ship_odds: [u16; 3],
    pub overtime_from: u32,
    pub draw_at: u32,
}

impl Arena {
    pub fn all() -> &'static [Arena] {
        &*BUILT_IN
    }

    pub fn standard() -> &'static Arena {
        &BUILT_IN[0]
    }

    pub fn named(name: &str) -> Option<&'static Arena> {
        Self::all().iter().find(|arena| arena.name() == name)
    }

    pub fn name(&self) -> &str {
        &self.layout.name
    }

    /// The arena as one match has it, with its reefs placed.
    pub fn dealt(&self, seed: u64) -> Arena {
        let mut rng = Purpose::Reefs.stream(seed, Side::Left, 0);
        let mut arena = self.clone();
        let mut reefs: Vec<Area> = Vec::new();
        let [fewest, most] = self.layout.reef_pairs;
        let pairs = rng.random_range(fewest..=most) as usize;
        while reefs.len() < pairs {
            let shape = &library::named(REEF_PATTERNS.choose(&mut rng).unwrap_or(&REEF_PATTERNS[0])).shape;
            let centre = Cell::new(rng.random_range(REEF_DEPTHS[0] + 2..REEF_DEPTHS[1]), rng.random_range(5..85));
            let room = Area::around(centre, 3);
            if reefs.iter().all(|other| other.intersection(room).is_empty()) {
                reefs.push(room);
                let mirrored = |cell: Cell| Side::BOTH.map(|side| Cell::new(side.column(cell.x), cell.y));
                arena.layout.neutral_cells.extend(shape.centred_on(centre).cells().flat_map(mirrored));
            }
        }
        arena
    }

    pub fn core_boxes(&self, side: Side) -> impl Iterator<Item = Area> {
        let depths = CORE_DEPTH..=CORE_DEPTH + CORE_SIZE - 1;
        self.layout.core_rows.iter().map(move |&top| side.area(depths.clone(), top..=top + CORE_SIZE - 1))
    }

    pub fn danger_lines(&self, side: Side) -> impl Iterator<Item = Area> {
        self.layout.danger_lines.iter().map(move |&depth| side.band(depth..=depth))
    }

    /// Names the first field that no match could be played with. An arena may come from a replay.
    pub fn check(&self) -> Result<(), &'static str> {
        let (layout, rules) = (&self.layout, &self.rules);
        let is_span = |[least, most]: [u32; 2]| least <= most && most <= LONGEST_MATCH;
        let is_list = |list: &[i32], range: std::ops::RangeInclusive<i32>, gap: i32| {
            (1..=8).contains(&list.len())
                && list.iter().all(|item| range.contains(item))
                && list.is_sorted_by(|a, b| a + gap <= *b)
        };
        let checks = [
            ("name", layout.name.chars().count() <= 24 && !layout.name.contains(char::is_control)),
            ("core_rows", is_list(&layout.core_rows, 0..=BOARD.height - CORE_SIZE, CORE_SIZE + 2)),
            ("cores_to_lose", (1..=layout.core_rows.len()).contains(&(layout.cores_to_lose as usize))),
            ("danger_lines", is_list(&layout.danger_lines, CORE_DEPTH + CORE_SIZE + 2..=41, 1)),
            ("reef_pairs", is_span(layout.reef_pairs) && layout.reef_pairs[1] <= 8),
            ("neutral_cells", layout.neutral_cells.iter().all(|&cell| BOARD.contains(cell))),
            ("block_stock", rules.block_stock.is_none_or(|stock| stock <= 8)),
            ("block_gap", rules.block_gap <= LONGEST_MATCH),
            ("regain_base", (1..=LONGEST_MATCH).contains(&rules.regain_base)),
            ("regain_slowing", rules.regain_slowing > 0),
            ("first_reload", is_span(rules.first_reload)),
            ("reload", is_span(rules.reload)),
            ("ship_odds", rules.ship_odds != [0; 3]),
            ("draw_at", (1..=LONGEST_MATCH).contains(&rules.draw_at)),
        ];
        checks.into_iter().find(|(_, holds)| !holds).map_or(Ok(()), |(field, _)| Err(field))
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
            let depths = dealt.layout.neutral_cells.iter().map(|cell| cell.x.min(Side::Right.column(cell.x)));
            assert!(depths.clone().all(|depth| (56..=77).contains(&depth)));
            assert_eq!(depths.count() > 0, arena.name() == "reef");

            let mut duel = Duel::new(dealt, seed);
            let start = duel.position().board().clone();
            (0..10).for_each(|_| duel.play(Default::default()).unwrap());
            assert_eq!((duel.position().board(), duel.position().verdict()), (&start, None));
        }
    }
}
