//! Arenas as data: where things stand, and the timings. The built-in ones are in `assets/arenas`.

use std::{ops::RangeInclusive, sync::LazyLock};

use rand::{RngExt, seq::IndexedRandom};
use serde::Deserialize;

use super::{BOARD, Field, Side, chance::Purpose};
use crate::{
    life::{Area, Cell},
    pattern::library,
    pieces::Piece,
    text::grouped,
};

const CORE_SIZE: i32 = 4;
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
    pub core_rows: Vec<i32>,
    pub cores_to_lose: u32,
    /// Depths, innermost first.
    pub danger_lines: Vec<i32>,
    /// The fewest and the most mirrored pairs of neutral still lifes.
    pub reef_pairs: [u32; 2],
    /// The neutral cells of one match, once its seed has placed them.
    #[serde(default)]
    pub neutral_cells: Vec<Cell>,
}

/// Times are in generations, and a pair is the least and the most.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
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
    /// Until `mixed_ships_from`, only the first is dealt.
    pub ship_odds: Vec<(Piece, u16)>,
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
            let centre = Cell::new(rng.random_range(nearest + 2..farthest), rng.random_range(self.field.firing_rows()));
            let room = Area::around(centre, 3);
            if taken.iter().all(|other| other.intersection(room).is_empty()) {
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

    /// Names the first value that no match could be played with, and its limits. An arena may come from a replay.
    pub fn check(&self) -> Result<(), String> {
        let (layout, rules) = (&self.layout, &self.rules);
        let is_name = layout.name.chars().count() <= 24 && crate::text::is_plain(&layout.name);
        require("name", is_name, "at most 24 printable characters")?;
        check_list("core_rows", &layout.core_rows, 0..=BOARD.height - CORE_SIZE, CORE_SIZE + 2)?;
        check_number("cores_to_lose", layout.cores_to_lose, 1..=layout.core_rows.len() as u32)?;
        let line_depths = self.field.core_depth + CORE_SIZE + 2..=self.field.zone_end;
        check_list("danger_lines", &layout.danger_lines, line_depths, 1)?;
        check_span("reef_pairs", layout.reef_pairs, 8)?;
        let are_on_board = layout.neutral_cells.iter().all(|&cell| BOARD.contains(cell));
        require("neutral_cells", are_on_board, &format!("on the board of {} x {}", BOARD.width, BOARD.height))?;
        check_number("block_stock", rules.block_stock.unwrap_or(0), 0..=8)?;
        check_number("block_gap", rules.block_gap, 0..=LONGEST_MATCH)?;
        check_number("regain_base", rules.regain_base, 1..=LONGEST_MATCH)?;
        require("regain_slowing", rules.regain_slowing > 0, "at least 1")?;
        check_span("first_reload", rules.first_reload, LONGEST_MATCH)?;
        check_span("reload", rules.reload, LONGEST_MATCH)?;
        require("ship_odds", rules.ship_odds.iter().any(|&(_, odds)| odds > 0), "above 0 for some ship")?;
        check_number("draw_at", rules.draw_at, 1..=LONGEST_MATCH)
    }
}

fn require(name: &str, holds: bool, limits: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("\"{name}\" must be {limits}")) }
}

fn check_number(name: &str, number: u32, range: RangeInclusive<u32>) -> Result<(), String> {
    require(name, range.contains(&number), &format!("from {} to {}", range.start(), grouped(*range.end())))
}

fn check_span(name: &str, [least, most]: [u32; 2], limit: u32) -> Result<(), String> {
    require(name, least <= most && most <= limit, &format!("the least and then the most, up to {}", grouped(limit)))
}

fn check_list(name: &str, list: &[i32], range: RangeInclusive<i32>, gap: i32) -> Result<(), String> {
    let holds = (1..=8).contains(&list.len())
        && list.iter().all(|item| range.contains(item))
        && list.is_sorted_by(|a, b| a + gap <= *b);
    require(name, holds, &format!("1 to 8 numbers from {} to {}, rising by at least {gap}", range.start(), range.end()))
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
