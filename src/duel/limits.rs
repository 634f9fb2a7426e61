//! What an arena must keep to, since it may come edited from a replay.

use std::ops::RangeInclusive;

use super::{
    Arena, BOARD,
    arena::CORE_SIZE,
    rules::{Rules, Ships},
};
use crate::{
    pieces::Piece,
    text::{grouped, is_plain},
};

/// No timing may exceed this many generations.
pub const LONGEST_MATCH: u32 = 100_000;
const MOST_BLOCKS: u32 = 8;
const MOST_ENERGY: u32 = 24;
/// With the block, each has a card and a key.
const MOST_SHIPS: usize = 3;

impl Arena {
    /// Names the first value that no match could be played with, as a replay calls it, and its limits.
    pub fn check(&self) -> Result<(), String> {
        let layout = &self.layout;
        let is_name = layout.name.chars().count() <= 24 && is_plain(&layout.name);
        require("name", is_name, "at most 24 printable characters")?;
        check_list("core_rows", &layout.core_rows, 0..=BOARD.height - CORE_SIZE, CORE_SIZE + 2)?;
        check_number("cores_to_lose", layout.cores_to_lose, 1..=layout.core_rows.len() as u32)?;
        let line_depths = self.field.core_depth + CORE_SIZE + 2..=self.field.zone_end;
        check_list("danger_lines", &layout.danger_lines, line_depths, 1)?;
        check_span("reef_pairs", layout.reef_pairs, 8)?;
        let are_on_board = layout.neutral_cells.iter().all(|&cell| BOARD.contains(cell));
        require("neutral_cells", are_on_board, &format!("on the board of {} x {}", BOARD.width, BOARD.height))?;
        check_supplies(&self.rules)?;
        check_timings(&self.rules)
    }
}

fn check_supplies(rules: &Rules) -> Result<(), String> {
    match &rules.ships {
        Ships::Dealt { odds, .. } => {
            check_number("block_stock", rules.most_stock().unwrap_or(0), 0..=MOST_BLOCKS)?;
            require("ship_odds", odds.iter().any(|&(_, odds)| odds > 0), "above 0 for some ship")
        }
        Ships::Bought(prices) => {
            check_span("energy", rules.stock.unwrap_or_default(), MOST_ENERGY)?;
            let is_new_ship = |(index, &(ship, _)): (usize, &(Piece, u32))| {
                Piece::SHIPS.contains(&ship) && prices[..index].iter().all(|&(other, _)| other != ship)
            };
            let are_ships = (1..=MOST_SHIPS).contains(&prices.len()) && prices.iter().enumerate().all(is_new_ship);
            require("ship_prices", are_ships, &format!("for 1 to {MOST_SHIPS} different ships"))?;
            prices.iter().try_for_each(|&(_, price)| check_number("ship_prices", price, 1..=MOST_ENERGY))?;
            check_number("block_price", rules.block_price, 1..=MOST_ENERGY)?;
            require("block_inflation", rules.block_inflation != Some(0), "at least 1")
        }
    }
}

fn check_timings(rules: &Rules) -> Result<(), String> {
    check_number("block_gap", rules.block_gap, 0..=LONGEST_MATCH)?;
    check_number("regain_base", rules.regain_base, 1..=LONGEST_MATCH)?;
    require("regain_slowing", rules.regain_slowing != Some(0), "at least 1")?;
    check_span("first_reload", rules.first_reload, LONGEST_MATCH)?;
    check_span("reload", rules.reload, LONGEST_MATCH)?;
    check_number("draw_at", rules.draw_at, 1..=LONGEST_MATCH)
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

fn check_list(name: &str, list: &[i64], range: RangeInclusive<i64>, gap: i64) -> Result<(), String> {
    let holds = (1..=8).contains(&list.len())
        && list.iter().all(|item| range.contains(item))
        && list.is_sorted_by(|a, b| a + gap <= *b);
    require(name, holds, &format!("1 to 8 numbers from {} to {}, rising by at least {gap}", range.start(), range.end()))
}
